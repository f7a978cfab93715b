#include "go_asm.h"
#include "textflag.h"
#include "neon_arm64.h"

// Both tiles keep these. R0: out. R1: its stride. R2: the inputs' values. R3: the panel.
// R4: the blocks left. R5: what the sums are added to, first the bias. R6: its stride.
// R7: the inputs' steps.
#define BEGIN \
	LSL  $2, R1; \
	MOVD $0, R6; \
	ADD  $Input_steps, R2, R7

#define BEGIN_BLOCK(steps) \
	ZERO4(0); ZERO4(4); ZERO4(8); ZERO4(12); ZERO4(16); ZERO4(20); \
	ADD  $Panel_Weights, R3; \
	MOVD $(steps), R8; \
	MOVD R0, R9

// Scales a row's sums by the steps in V24 to V27 and its own, adds the row at R5 and stores at R9.
#define FINISH(row, sums) \
	FMOVS (row*Input__size)(R7), F28; \
	VDUP  V28.S[0], V28.S4; \
	SCVTF4(sums, sums); \
	FMUL4(sums, sums, 24); \
	FMUL41(sums, sums, 28); \
	VLD1  (R5), V28_31; \
	FADD4(28, sums, 28); \
	VST1  V28_31, (R9); \
	ADD   R6, R5; \
	ADD   R1, R9

#define END_BLOCK \
	MOVD R0, R5; \
	MOVD R1, R6; \
	ADD  $4, R7; \
	SUBS $1, R4

#define DOT_COLUMNS(sums, weights, i) \
	V_SDOT(sums, weights, 24, i); \
	V_SDOT(sums+4, weights, 25, i); \
	V_SDOT(sums+8, weights, 26, i); \
	V_SDOT(sums+12, weights, 27, i); \
	V_SDOT(sums+16, weights, 28, i); \
	V_SDOT(sums+20, weights, 29, i)

#define DOT_STEP(i) \
	VLD1.P 32(R3), [V30.B16, V31.B16]; \
	DOT_COLUMNS(0, 30, i); \
	DOT_COLUMNS(1, 31, i); \
	VLD1.P 32(R3), [V30.B16, V31.B16]; \
	DOT_COLUMNS(2, 30, i); \
	DOT_COLUMNS(3, 31, i)

// func dotTile(out *float32, stride int, rows *[TileRows]Input, panels *Panel, blocks int, bias *float32)
TEXT ·dotTile(SB), NOSPLIT, $0-48
	MOVD out+0(FP), R0
	MOVD stride+8(FP), R1
	MOVD rows+16(FP), R2
	MOVD panels+24(FP), R3
	MOVD blocks+32(FP), R4
	MOVD bias+40(FP), R5
	BEGIN

block:
	BEGIN_BLOCK(const_Block/16)

steps:
	FMOVQ (R2), F24
	FMOVQ (1*Input__size)(R2), F25
	FMOVQ (2*Input__size)(R2), F26
	FMOVQ (3*Input__size)(R2), F27
	FMOVQ (4*Input__size)(R2), F28
	FMOVQ (5*Input__size)(R2), F29
	DOT_STEP(0)
	DOT_STEP(1)
	DOT_STEP(2)
	DOT_STEP(3)
	ADD   $16, R2
	SUBS  $1, R8
	BNE   steps

	VLD1.P 64(R3), V24_27
	FINISH(0, 0)
	FINISH(1, 4)
	FINISH(2, 8)
	FINISH(3, 12)
	FINISH(4, 16)
	FINISH(5, 20)
	END_BLOCK
	BNE    block
	RET

// A row has eight registers of 16-bit sums: four lanes for each output.
#define ROW(sums, inputs) \
	V_SMLAL(sums, 24, inputs); V_SMLAL2(sums+1, 24, inputs); \
	V_SMLAL(sums+2, 25, inputs); V_SMLAL2(sums+3, 25, inputs); \
	V_SMLAL(sums+4, 26, inputs); V_SMLAL2(sums+5, 26, inputs); \
	V_SMLAL(sums+6, 27, inputs); V_SMLAL2(sums+7, 27, inputs)

#define JOIN(to, from) V_SADDLP(from, from); V_SADDLP(from+1, from+1); V_ADDP(to, from, from+1)

#define FINISH_WIDE(row, sums) \
	JOIN(sums, sums); JOIN(sums+1, sums+2); JOIN(sums+2, sums+4); JOIN(sums+3, sums+6); \
	FINISH(row, sums)

// func halfTile(out *float32, stride int, rows *Input, panels *Panel, blocks int, bias *float32)
TEXT ·halfTile(SB), NOSPLIT, $0-48
	MOVD out+0(FP), R0
	MOVD stride+8(FP), R1
	MOVD rows+16(FP), R2
	MOVD panels+24(FP), R3
	MOVD blocks+32(FP), R4
	MOVD bias+40(FP), R5
	BEGIN
	ADD  $Input__size, R2, R10
	ADD  $Input__size, R10, R11

block:
	BEGIN_BLOCK(const_Block/4)

steps:
	VLD1.P  64(R3), V24_27
	VLD1R.P 4(R2), [V28.S4]
	VLD1R.P 4(R10), [V29.S4]
	VLD1R.P 4(R11), [V30.S4]
	ROW(0, 28)
	ROW(8, 29)
	ROW(16, 30)
	SUBS    $1, R8
	BNE     steps

	VLD1.P 64(R3), V24_27
	FINISH_WIDE(0, 0)
	FINISH_WIDE(1, 8)
	FINISH_WIDE(2, 16)
	END_BLOCK
	BNE    block
	RET

// func quantize(in *Input, x *float32, blocks int, steps *[4]float32)
TEXT ·quantize(SB), NOSPLIT, $0-32
	MOVD  in+0(FP), R0
	MOVD  x+8(FP), R1
	MOVD  blocks+16(FP), R2
	MOVD  steps+24(FP), R3
	ADD   $Input_steps, R0, R4
	VLD4R (R3), V16_19

block:
	ZERO4(4)
	ZERO4(8)
	MOVD R1, R5
	MOVD $(const_Block/16), R6

extent:
	VLD1.P 64(R5), V0_3
	V_FABS(0, 0); V_FABS(1, 1); V_FABS(2, 2); V_FABS(3, 3)
	FMAX4(8, 8, 0)
	FMUL4(0, 0, 0)
	FADD4(4, 4, 0)
	SUBS   $1, R6
	BNE    extent

	V_FADD(4, 4, 6); V_FADD(5, 5, 7); V_FADD(4, 4, 5); V_FADDP(4, 4, 4); V_FMAXV(4, 4)
	V_FMAX(8, 8, 9); V_FMAX(10, 10, 11); V_FMAX(8, 8, 10); V_FMAXV(8, 8)
	FSQRTS  F4, F4
	FMULS   F16, F4
	FMULS   F17, F8
	FMAXS   F8, F4
	FMAXS   F18, F4
	FMOVS.P F4, 4(R4)
	FDIVS   F4, F19, F4
	VDUP    V4.S[0], V4.S4
	MOVD    $(const_Block/16), R6

round:
	VLD1.P 64(R1), V0_3
	FMUL41(0, 0, 4)
	FCVTNS4(0, 0)
	VUZP1  V1.H8, V0.H8, V0.H8
	VUZP1  V3.H8, V2.H8, V2.H8
	VUZP1  V2.B16, V0.B16, V0.B16
	VST1.P [V0.B16], 16(R0)
	SUBS   $1, R6
	BNE    round

	SUBS $1, R2
	BNE  block
	RET
