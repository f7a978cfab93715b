package ink

import (
	"bytes"
	"image"
	"image/png"
	"testing"
)

// FuzzFindProse takes its input for a picture's file, and for its pixels.
func FuzzFindProse(f *testing.F) {
	var file bytes.Buffer
	if err := png.Encode(&file, image.NewNRGBA(image.Rect(0, 0, 40, 9))); err != nil {
		f.Fatal(err)
	}
	f.Add(file.Bytes(), uint8(7))
	f.Add(bytes.Repeat([]byte{0, 0, 255, 255, 255}, 400), uint8(99))
	f.Fuzz(func(t *testing.T, data []byte, width uint8) {
		stride := int(width) + 1
		pictures := []*image.Gray{{Pix: data, Stride: stride, Rect: image.Rect(5, 3, 5+stride, 3+len(data)/stride)}}
		if size, _, _ := image.DecodeConfig(bytes.NewReader(data)); size.Width*size.Height < 1e6 {
			if decoded := Decode(data); decoded != nil {
				pictures = append(pictures, decoded, Shrink(decoded, 2))
			}
		}
		for _, picture := range pictures {
			if prose, found := FindProse(picture); !prose.Box.In(picture.Rect) || found && prose.Height == 0 {
				t.Fatalf("%+v in a picture of %v", prose, picture.Rect)
			}
		}
	})
}
