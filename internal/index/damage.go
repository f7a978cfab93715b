package index

import (
	"encoding/binary"
	"errors"
	"hash/crc32"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"github.com/peerdetect/peerdetect/internal/message"
)

// ErrDamaged says that the index cannot be used as it is, and must be built again.
var ErrDamaged error = message.New("index-damaged")

// asDamage returns ErrDamaged where SQLite found one of the index's pages damaged.
func asDamage(err error) error {
	if failure, ok := errors.AsType[*sqlite.Error](err); ok && failure.Code()&0xff == sqlite3.SQLITE_CORRUPT {
		return ErrDamaged
	}
	return err
}

// seal appends a checksum of data and of the label that gives them their meaning, such as a block's
// id, so that sound bytes in the wrong row are noticed too.
func seal(data []byte, label int64) []byte {
	return binary.LittleEndian.AppendUint32(data, checksum(data, label))
}

func unseal(sealed []byte, label int64) (data []byte, sound bool) {
	end := len(sealed) - crc32.Size
	if end < 0 {
		return nil, false
	}
	return sealed[:end], binary.LittleEndian.Uint32(sealed[end:]) == checksum(sealed[:end], label)
}

// checksum is a CRC-32 that starts from the label. A start that is not zero tells zeroed bytes
// from an empty block.
func checksum(data []byte, label int64) uint32 {
	const odd = 0x9e3779b97f4a7c15 // spreads both halves of the label over the upper one
	return crc32.Update(uint32(uint64(label+1)*odd>>32), crc32.IEEETable, data)
}
