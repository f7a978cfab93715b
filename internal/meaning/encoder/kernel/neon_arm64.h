// The NEON instructions that Go's assembler lacks. Their arguments are register numbers, with the
// destination first as in Arm's manual.

#define OP(code, d, n, m) WORD $(code | (d) | (n)<<5 | (m)<<16)

// On four 32-bit lanes.
#define V_FADD(d, n, m)  OP(0x4e20d400, d, n, m)
#define V_FSUB(d, n, m)  OP(0x4ea0d400, d, n, m)
#define V_FMUL(d, n, m)  OP(0x6e20dc00, d, n, m)
#define V_FDIV(d, n, m)  OP(0x6e20fc00, d, n, m)
#define V_FMAX(d, n, m)  OP(0x4e20f400, d, n, m)
#define V_FMIN(d, n, m)  OP(0x4ea0f400, d, n, m)
#define V_FADDP(d, n, m) OP(0x6e20d400, d, n, m)
#define V_FMAXV(d, n)    OP(0x6e30f800, d, n, 0)
#define V_FABS(d, n)     OP(0x4ea0f800, d, n, 0)
#define V_SCVTF(d, n)    OP(0x4e21d800, d, n, 0)
#define V_FCVTNS(d, n)   OP(0x4e21a800, d, n, 0)
#define V_ADD(d, n, m)   OP(0x4ea08400, d, n, m)
#define V_ADDP(d, n, m)  OP(0x4ea0bc00, d, n, m)
#define V_SHL23(d, n)    OP(0x4f375400, d, n, 0)
#define V_ZERO(d)        OP(0x4f000400, d, 0, 0)

// From bytes to 16-bit lanes; 2 takes the upper half.
#define V_SMLAL(d, n, m)  OP(0x0e208000, d, n, m)
#define V_SMLAL2(d, n, m) OP(0x4e208000, d, n, m)
#define V_SXTLB(d, n)     OP(0x0f08a400, d, n, 0)
#define V_SXTLB2(d, n)    OP(0x4f08a400, d, n, 0)

// From 16-bit lanes to 32-bit ones.
#define V_SADDLP(d, n) OP(0x4e602800, d, n, 0)
#define V_SXTLH(d, n)  OP(0x0f10a400, d, n, 0)
#define V_SXTLH2(d, n) OP(0x4f10a400, d, n, 0)

// Each four bytes of n times the i'th four of m, added to d.
#define V_SDOT(d, n, m, i) OP(0x4f80e000 | ((i)&1)<<21 | ((i)>>1)<<11, d, n, m)

// These work on 16 lanes, in the four registers from d, n and m on. Those that end in 1 take the
// same m for all four.
#define ZERO4(d)        V_ZERO(d); V_ZERO(d+1); V_ZERO(d+2); V_ZERO(d+3)
#define SCVTF4(d, n)    V_SCVTF(d, n); V_SCVTF(d+1, n+1); V_SCVTF(d+2, n+2); V_SCVTF(d+3, n+3)
#define FCVTNS4(d, n)   V_FCVTNS(d, n); V_FCVTNS(d+1, n+1); V_FCVTNS(d+2, n+2); V_FCVTNS(d+3, n+3)
#define FADD4(d, n, m)  V_FADD(d, n, m); V_FADD(d+1, n+1, m+1); V_FADD(d+2, n+2, m+2); V_FADD(d+3, n+3, m+3)
#define FSUB4(d, n, m)  V_FSUB(d, n, m); V_FSUB(d+1, n+1, m+1); V_FSUB(d+2, n+2, m+2); V_FSUB(d+3, n+3, m+3)
#define FMUL4(d, n, m)  V_FMUL(d, n, m); V_FMUL(d+1, n+1, m+1); V_FMUL(d+2, n+2, m+2); V_FMUL(d+3, n+3, m+3)
#define FMAX4(d, n, m)  V_FMAX(d, n, m); V_FMAX(d+1, n+1, m+1); V_FMAX(d+2, n+2, m+2); V_FMAX(d+3, n+3, m+3)
#define FADD41(d, n, m) V_FADD(d, n, m); V_FADD(d+1, n+1, m); V_FADD(d+2, n+2, m); V_FADD(d+3, n+3, m)
#define FSUB41(d, n, m) V_FSUB(d, n, m); V_FSUB(d+1, n+1, m); V_FSUB(d+2, n+2, m); V_FSUB(d+3, n+3, m)
#define FMUL41(d, n, m) V_FMUL(d, n, m); V_FMUL(d+1, n+1, m); V_FMUL(d+2, n+2, m); V_FMUL(d+3, n+3, m)
#define FMAX41(d, n, m) V_FMAX(d, n, m); V_FMAX(d+1, n+1, m); V_FMAX(d+2, n+2, m); V_FMAX(d+3, n+3, m)
#define FMIN41(d, n, m) V_FMIN(d, n, m); V_FMIN(d+1, n+1, m); V_FMIN(d+2, n+2, m); V_FMIN(d+3, n+3, m)

#define V0_3   [V0.S4, V1.S4, V2.S4, V3.S4]
#define V4_7   [V4.S4, V5.S4, V6.S4, V7.S4]
#define V8_11  [V8.S4, V9.S4, V10.S4, V11.S4]
#define V12_15 [V12.S4, V13.S4, V14.S4, V15.S4]
#define V16_19 [V16.S4, V17.S4, V18.S4, V19.S4]
#define V20_23 [V20.S4, V21.S4, V22.S4, V23.S4]
#define V24_27 [V24.S4, V25.S4, V26.S4, V27.S4]
#define V28_31 [V28.S4, V29.S4, V30.S4, V31.S4]
