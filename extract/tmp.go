package extract

func readRTF([]byte) (*Document, error)                 { return nil, errUnsupported }
func readOLE([]byte) (*Document, error)                 { return nil, errUnsupported }
func readFlatXML([]byte) (*Document, error)             { return nil, errUnsupported }
func readPPTX(*officeFile, string) (*Document, error)   { return nil, errUnsupported }
func readOpenDocument(a, b, c *node) (*Document, error) { return nil, errUnsupported }
