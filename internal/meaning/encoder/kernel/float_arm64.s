#include "textflag.h"
#include "neon_arm64.h"

#define ROW(from, sums) \
	VLD1R (from), [V24.S4]; \
	ADD   R4<<2, from; \
	FMUL41(20, 16, 24); \
	FADD4(sums, sums, 20)

// func product(out *float32, outStride int, a *float32, aRow, aColumn int, b *float32, bStride, depth int)
TEXT ·product(SB), NOSPLIT, $0-64
	MOVD out+0(FP), R0
	MOVD outStride+8(FP), R1
	MOVD a+16(FP), R2
	MOVD aRow+24(FP), R3
	MOVD aColumn+32(FP), R4
	MOVD b+40(FP), R5
	MOVD bStride+48(FP), R6
	MOVD depth+56(FP), R7
	ADD  R3<<2, R2, R8
	ADD  R3<<2, R8, R9
	ADD  R3<<2, R9, R10
	ZERO4(0); ZERO4(4); ZERO4(8); ZERO4(12)

loop:
	VLD1 (R5), V16_19
	ADD  R6<<2, R5
	ROW(R2, 0)
	ROW(R8, 4)
	ROW(R9, 8)
	ROW(R10, 12)
	SUBS $1, R7
	BNE  loop

	VST1 V0_3, (R0)
	ADD  R1<<2, R0
	VST1 V4_7, (R0)
	ADD  R1<<2, R0
	VST1 V8_11, (R0)
	ADD  R1<<2, R0
	VST1 V12_15, (R0)
	RET

// func softmax(x *float32, count int, terms *[5]float32)
TEXT ·softmax(SB), NOSPLIT, $0-24
	MOVD    x+0(FP), R0
	MOVD    count+8(FP), R1
	MOVD    terms+16(FP), R2
	ADD     R1<<6, R0, R1
	VLD1R.P 4(R2), [V23.S4]
	VLD4R   (R2), V24_27
	VLD1    (R0), V4_7
	MOVD    R0, R3

top:
	VLD1.P 64(R3), V0_3
	FMAX4(4, 4, 0)
	CMP    R1, R3
	BLO    top

	ZERO4(8)
	MOVD R0, R3

powers:
	VLD1   (R3), V0_3
	FSUB4(0, 0, 4)
	FMAX41(0, 0, 23)
	FCVTNS4(12, 0)
	SCVTF4(16, 12)
	FSUB4(0, 0, 16)
	FMUL41(16, 0, 24)
	FADD41(16, 16, 25)
	FMUL4(16, 16, 0)
	FADD41(16, 16, 26)
	FMUL4(16, 16, 0)
	FADD41(16, 16, 27)
	V_SHL23(12, 12); V_SHL23(13, 13); V_SHL23(14, 14); V_SHL23(15, 15)
	V_ADD(0, 16, 12); V_ADD(1, 17, 13); V_ADD(2, 18, 14); V_ADD(3, 19, 15)
	FADD4(8, 8, 0)
	VST1.P V0_3, 64(R3)
	CMP    R1, R3
	BLO    powers

	MOVW $0x3f800000, R4 // 1.0
	VDUP R4, V4.S4
	V_FDIV(8, 4, 8); V_FDIV(9, 4, 9); V_FDIV(10, 4, 10); V_FDIV(11, 4, 11)

shares:
	VLD1   (R0), V0_3
	FMUL4(0, 0, 8)
	VST1.P V0_3, 64(R0)
	CMP    R1, R0
	BLO    shares
	RET

#define GELU_TERM(term, times) FADD41(12, 12, term); FMUL4(12, 12, times)

// func gelu(x *float32, count int, terms *[10]float32)
TEXT ·gelu(SB), NOSPLIT, $0-24
	MOVD    x+0(FP), R0
	MOVD    count+8(FP), R1
	MOVD    terms+16(FP), R2
	LSL     $1, R1
	VLD4R.P 16(R2), V16_19
	VLD4R.P 16(R2), V20_23
	VLD2R   (R2), [V24.S4, V25.S4]

loop:
	VLD1   (R0), V0_3
	FMAX41(0, 0, 16)
	FMIN41(4, 0, 17)
	FMUL4(8, 4, 4)
	FMUL41(12, 8, 19)
	GELU_TERM(20, 8)
	GELU_TERM(21, 8)
	GELU_TERM(22, 8)
	GELU_TERM(23, 8)
	GELU_TERM(24, 8)
	GELU_TERM(25, 4)
	GELU_TERM(18, 0)
	VST1.P V12_15, 64(R0)
	SUBS   $1, R1
	BNE    loop
	RET

// func addScaled(sum *float32, row *int8, count int, weight float32)
TEXT ·addScaled(SB), NOSPLIT, $0-28
	MOVD  sum+0(FP), R0
	MOVD  row+8(FP), R1
	MOVD  count+16(FP), R2
	FMOVS weight+24(FP), F8
	VDUP  V8.S[0], V8.S4

loop:
	VLD1.P 16(R1), [V0.B16]
	V_SXTLB(1, 0); V_SXTLB2(3, 0)
	V_SXTLH(0, 1); V_SXTLH2(1, 1); V_SXTLH(2, 3); V_SXTLH2(3, 3)
	SCVTF4(0, 0)
	FMUL41(0, 0, 8)
	VLD1   (R0), V4_7
	FADD4(0, 0, 4)
	VST1.P V0_3, 64(R0)
	SUBS   $1, R2
	BNE    loop
	RET

// func addMoments(x, y *float32, count int, m *moments)
TEXT ·addMoments(SB), NOSPLIT, $0-32
	MOVD x+0(FP), R0
	MOVD y+8(FP), R1
	MOVD count+16(FP), R2
	MOVD m+24(FP), R3
	ZERO4(8); ZERO4(12)

loop:
	VLD1   (R0), V0_3
	VLD1.P 64(R1), V4_7
	FADD4(0, 0, 4)
	VST1.P V0_3, 64(R0)
	FADD4(8, 8, 0)
	FMUL4(0, 0, 0)
	FADD4(12, 12, 0)
	SUBS   $1, R2
	BNE    loop

	VST1.P V8_11, 64(R3)
	VST1   V12_15, (R3)
	RET

// func rescale(x, gain, bias *float32, count int, mean, factor float32)
TEXT ·rescale(SB), NOSPLIT, $0-40
	MOVD  x+0(FP), R0
	MOVD  gain+8(FP), R1
	MOVD  bias+16(FP), R2
	MOVD  count+24(FP), R3
	FMOVS mean+32(FP), F12
	FMOVS factor+36(FP), F13
	VDUP  V12.S[0], V12.S4
	VDUP  V13.S[0], V13.S4

loop:
	VLD1   (R0), V0_3
	VLD1.P 64(R1), V4_7
	VLD1.P 64(R2), V8_11
	FSUB41(0, 0, 12)
	FMUL41(0, 0, 13)
	FMUL4(0, 0, 4)
	FADD4(0, 0, 8)
	VST1.P V0_3, 64(R0)
	SUBS   $1, R3
	BNE    loop
	RET
