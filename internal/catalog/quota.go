package catalog

// node.quota_mb is divided in eighths: three for colleagues' records, three for their place
// in the index, which is at most as large as they are, and two for downloaded text.

// RecordRoom is the number of bytes of others' records that each of a home's communities may hold.
func RecordRoom(quotaMB, communities int) int64 {
	return int64(quotaMB) << 20 * 3 / 8 / int64(max(1, communities))
}

// DownloadRoom is the number of bytes of downloaded text that a home keeps.
func DownloadRoom(quotaMB int) int64 { return int64(quotaMB) << 20 * 2 / 8 }
