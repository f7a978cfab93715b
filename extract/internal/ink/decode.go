package ink

import (
	"bytes"
	"image"
	"image/draw"
	_ "image/gif" // for image.Decode, like the other formats
	_ "image/jpeg"
	_ "image/png"

	_ "golang.org/x/image/bmp" // likewise
	_ "golang.org/x/image/tiff"
	_ "golang.org/x/image/webp"
)

const maxPixels = 120e6

// IsPicture reports whether data starts as a picture that is small enough to hold in memory.
func IsPicture(data []byte) bool {
	size, _, err := image.DecodeConfig(bytes.NewReader(data))
	return err == nil && size.Width > 0 && size.Height > 0 && int64(size.Width)*int64(size.Height) <= maxPixels
}

// Decode returns a picture in grey, as it looks on white paper, or nil if data is none.
func Decode(data []byte) *image.Gray {
	if !IsPicture(data) {
		return nil
	}
	picture, _, err := image.Decode(bytes.NewReader(data))
	if err != nil {
		return nil
	}
	bounds := picture.Bounds()
	switch p := picture.(type) {
	case *image.Gray:
		return p
	case *image.YCbCr:
		return &image.Gray{Pix: p.Y, Stride: p.YStride, Rect: bounds}
	}
	grey, row := image.NewGray(bounds), image.NewRGBA(image.Rect(0, 0, bounds.Dx(), 1))
	for y := range bounds.Dy() {
		draw.Draw(row, row.Rect, picture, bounds.Min.Add(image.Pt(0, y)), draw.Src)
		for x := range bounds.Dx() {
			c := row.Pix[4*x:][:4] // already multiplied by its opacity
			grey.Pix[y*grey.Stride+x] = uint8((77*int(c[0])+151*int(c[1])+28*int(c[2]))>>8) + 255 - c[3]
		}
	}
	return grey
}

// Shrink returns a picture that is a whole number of times smaller.
func Shrink(picture *image.Gray, times int) *image.Gray {
	if times <= 1 {
		return picture
	}
	small := image.NewGray(image.Rect(0, 0, picture.Rect.Dx()/times, picture.Rect.Dy()/times))
	sums := make([]int, small.Rect.Dx())
	for y := range small.Rect.Dy() {
		clear(sums)
		for dy := range times {
			row := picture.Pix[(y*times+dy)*picture.Stride:]
			for x := range sums {
				for _, level := range row[x*times:][:times] {
					sums[x] += int(level)
				}
			}
		}
		for x, sum := range sums {
			small.Pix[y*small.Stride+x] = uint8(sum / (times * times))
		}
	}
	return small
}
