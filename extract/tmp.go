package extract

import "archive/zip"

type pdfEngine struct{}

func (pdfEngine) broken() bool { return false }

type tesseract struct{}

func (w *worker) readPDF([]byte) (*Document, error)     { return nil, errUnsupported }
func (w *worker) readPackage([]byte) (*Document, error) { return nil, errUnsupported }
func isPackage(z *zip.Reader) bool {
	for _, f := range z.File {
		if f.Name == "[Content_Types].xml" || f.Name == "mimetype" {
			return true
		}
	}
	return false
}
