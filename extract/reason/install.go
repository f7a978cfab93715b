package reason

import (
	"runtime"

	"github.com/peerdetect/peerdetect/internal/message"
)

// HowToInstallOCR says how to get Tesseract, with its Portuguese and Spanish data, on this system.
func HowToInstallOCR() *message.Message {
	switch runtime.GOOS {
	case "windows":
		return message.New("install-ocr-on-windows")
	case "darwin":
		return message.New("install-ocr-on-macos")
	}
	return message.New("install-ocr-on-linux")
}
