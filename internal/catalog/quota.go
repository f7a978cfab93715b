package catalog

// A quarter of node.quota_mb is for colleagues' records, a half for their index and the
// database's own overhead, and a quarter for downloaded text.

// RecordRoom is the number of bytes of others' records that each of a home's communities may hold.
func RecordRoom(quotaMB, communities int) int64 {
	return int64(quotaMB) << 20 / 4 / int64(max(1, communities))
}

// DownloadRoom is the number of bytes of downloaded text that a home keeps.
func DownloadRoom(quotaMB int) int64 { return int64(quotaMB) << 20 / 4 }
