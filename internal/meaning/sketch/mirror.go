package sketch

// swap exchanges the bits of b under a mask with those of a that lie so much higher.
func swap(a, b uint64, shift int, mask uint64) (uint64, uint64) {
	moved := (a>>shift ^ b) & mask
	return a ^ moved<<shift, b ^ moved
}

// mirrorBytes mirrors a square of 8 by 8 bytes on its diagonal.
func mirrorBytes(r0, r1, r2, r3, r4, r5, r6, r7 uint64) (_, _, _, _, _, _, _, _ uint64) {
	r0, r1 = swap(r0, r1, 8, 0x00ff00ff00ff00ff)
	r2, r3 = swap(r2, r3, 8, 0x00ff00ff00ff00ff)
	r4, r5 = swap(r4, r5, 8, 0x00ff00ff00ff00ff)
	r6, r7 = swap(r6, r7, 8, 0x00ff00ff00ff00ff)
	r0, r2 = swap(r0, r2, 16, 0x0000ffff0000ffff)
	r1, r3 = swap(r1, r3, 16, 0x0000ffff0000ffff)
	r4, r6 = swap(r4, r6, 16, 0x0000ffff0000ffff)
	r5, r7 = swap(r5, r7, 16, 0x0000ffff0000ffff)
	r0, r4 = swap(r0, r4, 32, 0x00000000ffffffff)
	r1, r5 = swap(r1, r5, 32, 0x00000000ffffffff)
	r2, r6 = swap(r2, r6, 32, 0x00000000ffffffff)
	r3, r7 = swap(r3, r7, 32, 0x00000000ffffffff)
	return r0, r1, r2, r3, r4, r5, r6, r7
}

// mirror mirrors a square of bits on its diagonal: first its squares of 8 by 8 as wholes, then each.
func mirror(square *[64]uint64) {
	for i := range 8 {
		r := (*[57]uint64)(square[i:])
		r[0], r[8], r[16], r[24], r[32], r[40], r[48], r[56] = mirrorBytes(r[0], r[8], r[16], r[24], r[32], r[40], r[48], r[56])
	}
	for i := 0; i < len(square); i += 8 {
		r := (*[8]uint64)(square[i:])
		r0, r1 := swap(r[0], r[1], 1, 0x5555555555555555)
		r2, r3 := swap(r[2], r[3], 1, 0x5555555555555555)
		r4, r5 := swap(r[4], r[5], 1, 0x5555555555555555)
		r6, r7 := swap(r[6], r[7], 1, 0x5555555555555555)
		r0, r2 = swap(r0, r2, 2, 0x3333333333333333)
		r1, r3 = swap(r1, r3, 2, 0x3333333333333333)
		r4, r6 = swap(r4, r6, 2, 0x3333333333333333)
		r5, r7 = swap(r5, r7, 2, 0x3333333333333333)
		r[0], r[4] = swap(r0, r4, 4, 0x0f0f0f0f0f0f0f0f)
		r[1], r[5] = swap(r1, r5, 4, 0x0f0f0f0f0f0f0f0f)
		r[2], r[6] = swap(r2, r6, 4, 0x0f0f0f0f0f0f0f0f)
		r[3], r[7] = swap(r3, r7, 4, 0x0f0f0f0f0f0f0f0f)
	}
}
