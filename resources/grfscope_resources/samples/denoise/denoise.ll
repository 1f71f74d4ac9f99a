; Filters a 2 x 16 block of pixels in each frame of a video, and sums up its moments over time.
target datalayout = "e-p:64:64-i64:64-n8:16:32:64"
target triple = "genx64-unknown-unknown"

define dllexport spir_kernel void @denoise(i32 %frames, i32 %weights, i32 %out, i32 %count) #0 {
entry:
  ; One weight per pixel for each tap of a 3 x 7 window. They stay in registers for all frames.
  %weight.0.0 = call <32 x float> @llvm.genx.oword.ld.v32f32(i32 0, i32 %weights, i32 0)
  %weight.0.1 = call <32 x float> @llvm.genx.oword.ld.v32f32(i32 0, i32 %weights, i32 8)
  %weight.0.2 = call <32 x float> @llvm.genx.oword.ld.v32f32(i32 0, i32 %weights, i32 16)
  %weight.0.3 = call <32 x float> @llvm.genx.oword.ld.v32f32(i32 0, i32 %weights, i32 24)
  %weight.0.4 = call <32 x float> @llvm.genx.oword.ld.v32f32(i32 0, i32 %weights, i32 32)
  %weight.0.5 = call <32 x float> @llvm.genx.oword.ld.v32f32(i32 0, i32 %weights, i32 40)
  %weight.0.6 = call <32 x float> @llvm.genx.oword.ld.v32f32(i32 0, i32 %weights, i32 48)
  %weight.1.0 = call <32 x float> @llvm.genx.oword.ld.v32f32(i32 0, i32 %weights, i32 56)
  %weight.1.1 = call <32 x float> @llvm.genx.oword.ld.v32f32(i32 0, i32 %weights, i32 64)
  %weight.1.2 = call <32 x float> @llvm.genx.oword.ld.v32f32(i32 0, i32 %weights, i32 72)
  %weight.1.3 = call <32 x float> @llvm.genx.oword.ld.v32f32(i32 0, i32 %weights, i32 80)
  %weight.1.4 = call <32 x float> @llvm.genx.oword.ld.v32f32(i32 0, i32 %weights, i32 88)
  %weight.1.5 = call <32 x float> @llvm.genx.oword.ld.v32f32(i32 0, i32 %weights, i32 96)
  %weight.1.6 = call <32 x float> @llvm.genx.oword.ld.v32f32(i32 0, i32 %weights, i32 104)
  %weight.2.0 = call <32 x float> @llvm.genx.oword.ld.v32f32(i32 0, i32 %weights, i32 112)
  %weight.2.1 = call <32 x float> @llvm.genx.oword.ld.v32f32(i32 0, i32 %weights, i32 120)
  %weight.2.2 = call <32 x float> @llvm.genx.oword.ld.v32f32(i32 0, i32 %weights, i32 128)
  %weight.2.3 = call <32 x float> @llvm.genx.oword.ld.v32f32(i32 0, i32 %weights, i32 136)
  %weight.2.4 = call <32 x float> @llvm.genx.oword.ld.v32f32(i32 0, i32 %weights, i32 144)
  %weight.2.5 = call <32 x float> @llvm.genx.oword.ld.v32f32(i32 0, i32 %weights, i32 152)
  %weight.2.6 = call <32 x float> @llvm.genx.oword.ld.v32f32(i32 0, i32 %weights, i32 160)

  ; Calibration: gains and noise levels alternate.
  %table = call <32 x float> @llvm.genx.oword.ld.v32f32(i32 0, i32 %weights, i32 168)
  %gain = call <16 x float> @llvm.genx.rdregionf.v16f32.v32f32.v16i16(<32 x float> %table, i32 0, i32 1, i32 0, <16 x i16> <i16 0, i16 8, i16 16, i16 24, i16 32, i16 40, i16 48, i16 56, i16 64, i16 72, i16 80, i16 88, i16 96, i16 104, i16 112, i16 120>, i32 undef)
  %noise = call <16 x float> @llvm.genx.oword.ld.v16f32(i32 0, i32 %weights, i32 176)
  %dark = call <16 x float> @llvm.genx.oword.ld.v16f32(i32 0, i32 %weights, i32 180)

  ; Which pixels belong to each of eight noise classes, and the offset that each class gets.
  %level.0 = call <16 x float> @llvm.genx.rdregionf.v16f32.v32f32.i16(<32 x float> %table, i32 0, i32 1, i32 0, i16 4, i32 undef)
  %class.0 = fcmp ogt <16 x float> %noise, %level.0
  %offset.0 = fadd <16 x float> %dark, %level.0
  %level.1 = call <16 x float> @llvm.genx.rdregionf.v16f32.v32f32.i16(<32 x float> %table, i32 0, i32 1, i32 0, i16 12, i32 undef)
  %class.1 = fcmp ogt <16 x float> %noise, %level.1
  %offset.1 = fadd <16 x float> %dark, %level.1
  %level.2 = call <16 x float> @llvm.genx.rdregionf.v16f32.v32f32.i16(<32 x float> %table, i32 0, i32 1, i32 0, i16 20, i32 undef)
  %class.2 = fcmp ogt <16 x float> %noise, %level.2
  %offset.2 = fadd <16 x float> %dark, %level.2
  %level.3 = call <16 x float> @llvm.genx.rdregionf.v16f32.v32f32.i16(<32 x float> %table, i32 0, i32 1, i32 0, i16 28, i32 undef)
  %class.3 = fcmp ogt <16 x float> %noise, %level.3
  %offset.3 = fadd <16 x float> %dark, %level.3
  %level.4 = call <16 x float> @llvm.genx.rdregionf.v16f32.v32f32.i16(<32 x float> %table, i32 0, i32 1, i32 0, i16 36, i32 undef)
  %class.4 = fcmp ogt <16 x float> %noise, %level.4
  %offset.4 = fadd <16 x float> %dark, %level.4
  %level.5 = call <16 x float> @llvm.genx.rdregionf.v16f32.v32f32.i16(<32 x float> %table, i32 0, i32 1, i32 0, i16 44, i32 undef)
  %class.5 = fcmp ogt <16 x float> %noise, %level.5
  %offset.5 = fadd <16 x float> %dark, %level.5
  %level.6 = call <16 x float> @llvm.genx.rdregionf.v16f32.v32f32.i16(<32 x float> %table, i32 0, i32 1, i32 0, i16 52, i32 undef)
  %class.6 = fcmp ogt <16 x float> %noise, %level.6
  %offset.6 = fadd <16 x float> %dark, %level.6
  %level.7 = call <16 x float> @llvm.genx.rdregionf.v16f32.v32f32.i16(<32 x float> %table, i32 0, i32 1, i32 0, i16 60, i32 undef)
  %class.7 = fcmp ogt <16 x float> %noise, %level.7
  %offset.7 = fadd <16 x float> %dark, %level.7
  br label %frame

frame:
  %at = phi i32 [ 0, %entry ], [ %next, %frame ]
  %sums = phi <128 x float> [ zeroinitializer, %entry ], [ %sums.3, %frame ]
  %pixels = call <128 x i8> @llvm.genx.oword.ld.v128i8(i32 0, i32 %frames, i32 %at)
  %rows.0 = call <64 x i8> @llvm.genx.rdregioni.v64i8.v128i8.i16(<128 x i8> %pixels, i32 0, i32 64, i32 1, i16 0, i32 undef)
  %tap.0.0 = call <32 x i8> @llvm.genx.rdregioni.v32i8.v64i8.i16(<64 x i8> %rows.0, i32 32, i32 16, i32 1, i16 0, i32 undef)
  %value.0.0 = uitofp <32 x i8> %tap.0.0 to <32 x float>
  %blur.0.0 = fmul <32 x float> %value.0.0, %weight.0.0
  %tap.0.1 = call <32 x i8> @llvm.genx.rdregioni.v32i8.v64i8.i16(<64 x i8> %rows.0, i32 32, i32 16, i32 1, i16 1, i32 undef)
  %value.0.1 = uitofp <32 x i8> %tap.0.1 to <32 x float>
  %blur.0.1 = call <32 x float> @llvm.fma.v32f32(<32 x float> %value.0.1, <32 x float> %weight.0.1, <32 x float> %blur.0.0)
  %tap.0.2 = call <32 x i8> @llvm.genx.rdregioni.v32i8.v64i8.i16(<64 x i8> %rows.0, i32 32, i32 16, i32 1, i16 2, i32 undef)
  %value.0.2 = uitofp <32 x i8> %tap.0.2 to <32 x float>
  %blur.0.2 = call <32 x float> @llvm.fma.v32f32(<32 x float> %value.0.2, <32 x float> %weight.0.2, <32 x float> %blur.0.1)
  %tap.0.3 = call <32 x i8> @llvm.genx.rdregioni.v32i8.v64i8.i16(<64 x i8> %rows.0, i32 32, i32 16, i32 1, i16 3, i32 undef)
  %value.0.3 = uitofp <32 x i8> %tap.0.3 to <32 x float>
  %blur.0.3 = call <32 x float> @llvm.fma.v32f32(<32 x float> %value.0.3, <32 x float> %weight.0.3, <32 x float> %blur.0.2)
  %tap.0.4 = call <32 x i8> @llvm.genx.rdregioni.v32i8.v64i8.i16(<64 x i8> %rows.0, i32 32, i32 16, i32 1, i16 4, i32 undef)
  %value.0.4 = uitofp <32 x i8> %tap.0.4 to <32 x float>
  %blur.0.4 = call <32 x float> @llvm.fma.v32f32(<32 x float> %value.0.4, <32 x float> %weight.0.4, <32 x float> %blur.0.3)
  %tap.0.5 = call <32 x i8> @llvm.genx.rdregioni.v32i8.v64i8.i16(<64 x i8> %rows.0, i32 32, i32 16, i32 1, i16 5, i32 undef)
  %value.0.5 = uitofp <32 x i8> %tap.0.5 to <32 x float>
  %blur.0.5 = call <32 x float> @llvm.fma.v32f32(<32 x float> %value.0.5, <32 x float> %weight.0.5, <32 x float> %blur.0.4)
  %tap.0.6 = call <32 x i8> @llvm.genx.rdregioni.v32i8.v64i8.i16(<64 x i8> %rows.0, i32 32, i32 16, i32 1, i16 6, i32 undef)
  %value.0.6 = uitofp <32 x i8> %tap.0.6 to <32 x float>
  %blur.0.6 = call <32 x float> @llvm.fma.v32f32(<32 x float> %value.0.6, <32 x float> %weight.0.6, <32 x float> %blur.0.5)
  %rows.1 = call <64 x i8> @llvm.genx.rdregioni.v64i8.v128i8.i16(<128 x i8> %pixels, i32 0, i32 64, i32 1, i16 32, i32 undef)
  %tap.1.0 = call <32 x i8> @llvm.genx.rdregioni.v32i8.v64i8.i16(<64 x i8> %rows.1, i32 32, i32 16, i32 1, i16 0, i32 undef)
  %value.1.0 = uitofp <32 x i8> %tap.1.0 to <32 x float>
  %blur.1.0 = call <32 x float> @llvm.fma.v32f32(<32 x float> %value.1.0, <32 x float> %weight.1.0, <32 x float> %blur.0.6)
  %tap.1.1 = call <32 x i8> @llvm.genx.rdregioni.v32i8.v64i8.i16(<64 x i8> %rows.1, i32 32, i32 16, i32 1, i16 1, i32 undef)
  %value.1.1 = uitofp <32 x i8> %tap.1.1 to <32 x float>
  %blur.1.1 = call <32 x float> @llvm.fma.v32f32(<32 x float> %value.1.1, <32 x float> %weight.1.1, <32 x float> %blur.1.0)
  %tap.1.2 = call <32 x i8> @llvm.genx.rdregioni.v32i8.v64i8.i16(<64 x i8> %rows.1, i32 32, i32 16, i32 1, i16 2, i32 undef)
  %value.1.2 = uitofp <32 x i8> %tap.1.2 to <32 x float>
  %blur.1.2 = call <32 x float> @llvm.fma.v32f32(<32 x float> %value.1.2, <32 x float> %weight.1.2, <32 x float> %blur.1.1)
  %tap.1.3 = call <32 x i8> @llvm.genx.rdregioni.v32i8.v64i8.i16(<64 x i8> %rows.1, i32 32, i32 16, i32 1, i16 3, i32 undef)
  %value.1.3 = uitofp <32 x i8> %tap.1.3 to <32 x float>
  %blur.1.3 = call <32 x float> @llvm.fma.v32f32(<32 x float> %value.1.3, <32 x float> %weight.1.3, <32 x float> %blur.1.2)
  %tap.1.4 = call <32 x i8> @llvm.genx.rdregioni.v32i8.v64i8.i16(<64 x i8> %rows.1, i32 32, i32 16, i32 1, i16 4, i32 undef)
  %value.1.4 = uitofp <32 x i8> %tap.1.4 to <32 x float>
  %blur.1.4 = call <32 x float> @llvm.fma.v32f32(<32 x float> %value.1.4, <32 x float> %weight.1.4, <32 x float> %blur.1.3)
  %tap.1.5 = call <32 x i8> @llvm.genx.rdregioni.v32i8.v64i8.i16(<64 x i8> %rows.1, i32 32, i32 16, i32 1, i16 5, i32 undef)
  %value.1.5 = uitofp <32 x i8> %tap.1.5 to <32 x float>
  %blur.1.5 = call <32 x float> @llvm.fma.v32f32(<32 x float> %value.1.5, <32 x float> %weight.1.5, <32 x float> %blur.1.4)
  %tap.1.6 = call <32 x i8> @llvm.genx.rdregioni.v32i8.v64i8.i16(<64 x i8> %rows.1, i32 32, i32 16, i32 1, i16 6, i32 undef)
  %value.1.6 = uitofp <32 x i8> %tap.1.6 to <32 x float>
  %blur.1.6 = call <32 x float> @llvm.fma.v32f32(<32 x float> %value.1.6, <32 x float> %weight.1.6, <32 x float> %blur.1.5)
  %rows.2 = call <64 x i8> @llvm.genx.rdregioni.v64i8.v128i8.i16(<128 x i8> %pixels, i32 0, i32 64, i32 1, i16 64, i32 undef)
  %tap.2.0 = call <32 x i8> @llvm.genx.rdregioni.v32i8.v64i8.i16(<64 x i8> %rows.2, i32 32, i32 16, i32 1, i16 0, i32 undef)
  %value.2.0 = uitofp <32 x i8> %tap.2.0 to <32 x float>
  %blur.2.0 = call <32 x float> @llvm.fma.v32f32(<32 x float> %value.2.0, <32 x float> %weight.2.0, <32 x float> %blur.1.6)
  %tap.2.1 = call <32 x i8> @llvm.genx.rdregioni.v32i8.v64i8.i16(<64 x i8> %rows.2, i32 32, i32 16, i32 1, i16 1, i32 undef)
  %value.2.1 = uitofp <32 x i8> %tap.2.1 to <32 x float>
  %blur.2.1 = call <32 x float> @llvm.fma.v32f32(<32 x float> %value.2.1, <32 x float> %weight.2.1, <32 x float> %blur.2.0)
  %tap.2.2 = call <32 x i8> @llvm.genx.rdregioni.v32i8.v64i8.i16(<64 x i8> %rows.2, i32 32, i32 16, i32 1, i16 2, i32 undef)
  %value.2.2 = uitofp <32 x i8> %tap.2.2 to <32 x float>
  %blur.2.2 = call <32 x float> @llvm.fma.v32f32(<32 x float> %value.2.2, <32 x float> %weight.2.2, <32 x float> %blur.2.1)
  %tap.2.3 = call <32 x i8> @llvm.genx.rdregioni.v32i8.v64i8.i16(<64 x i8> %rows.2, i32 32, i32 16, i32 1, i16 3, i32 undef)
  %value.2.3 = uitofp <32 x i8> %tap.2.3 to <32 x float>
  %blur.2.3 = call <32 x float> @llvm.fma.v32f32(<32 x float> %value.2.3, <32 x float> %weight.2.3, <32 x float> %blur.2.2)
  %tap.2.4 = call <32 x i8> @llvm.genx.rdregioni.v32i8.v64i8.i16(<64 x i8> %rows.2, i32 32, i32 16, i32 1, i16 4, i32 undef)
  %value.2.4 = uitofp <32 x i8> %tap.2.4 to <32 x float>
  %blur.2.4 = call <32 x float> @llvm.fma.v32f32(<32 x float> %value.2.4, <32 x float> %weight.2.4, <32 x float> %blur.2.3)
  %tap.2.5 = call <32 x i8> @llvm.genx.rdregioni.v32i8.v64i8.i16(<64 x i8> %rows.2, i32 32, i32 16, i32 1, i16 5, i32 undef)
  %value.2.5 = uitofp <32 x i8> %tap.2.5 to <32 x float>
  %blur.2.5 = call <32 x float> @llvm.fma.v32f32(<32 x float> %value.2.5, <32 x float> %weight.2.5, <32 x float> %blur.2.4)
  %tap.2.6 = call <32 x i8> @llvm.genx.rdregioni.v32i8.v64i8.i16(<64 x i8> %rows.2, i32 32, i32 16, i32 1, i16 6, i32 undef)
  %value.2.6 = uitofp <32 x i8> %tap.2.6 to <32 x float>
  %blur.2.6 = call <32 x float> @llvm.fma.v32f32(<32 x float> %value.2.6, <32 x float> %weight.2.6, <32 x float> %blur.2.5)

  ; Correct the upper and the lower row in turn, class by class.
  %half.0 = call <16 x float> @llvm.genx.rdregionf.v16f32.v32f32.i16(<32 x float> %blur.2.6, i32 0, i32 16, i32 1, i16 0, i32 undef)
  %signal.0 = fsub <16 x float> %half.0, %dark
  %fixed.0 = call <16 x float> @llvm.fma.v16f32(<16 x float> %signal.0, <16 x float> %gain, <16 x float> %offset.0)
  %clean.0 = call <32 x float> @llvm.genx.wrregionf.v32f32.v16f32.i16.v16i1(<32 x float> %blur.2.6, <16 x float> %fixed.0, i32 0, i32 16, i32 1, i16 0, i32 undef, <16 x i1> %class.0)
  %half.1 = call <16 x float> @llvm.genx.rdregionf.v16f32.v32f32.i16(<32 x float> %clean.0, i32 0, i32 16, i32 1, i16 64, i32 undef)
  %signal.1 = fsub <16 x float> %half.1, %dark
  %fixed.1 = call <16 x float> @llvm.fma.v16f32(<16 x float> %signal.1, <16 x float> %gain, <16 x float> %offset.1)
  %clean.1 = call <32 x float> @llvm.genx.wrregionf.v32f32.v16f32.i16.v16i1(<32 x float> %clean.0, <16 x float> %fixed.1, i32 0, i32 16, i32 1, i16 64, i32 undef, <16 x i1> %class.1)
  %half.2 = call <16 x float> @llvm.genx.rdregionf.v16f32.v32f32.i16(<32 x float> %clean.1, i32 0, i32 16, i32 1, i16 0, i32 undef)
  %signal.2 = fsub <16 x float> %half.2, %dark
  %fixed.2 = call <16 x float> @llvm.fma.v16f32(<16 x float> %signal.2, <16 x float> %gain, <16 x float> %offset.2)
  %clean.2 = call <32 x float> @llvm.genx.wrregionf.v32f32.v16f32.i16.v16i1(<32 x float> %clean.1, <16 x float> %fixed.2, i32 0, i32 16, i32 1, i16 0, i32 undef, <16 x i1> %class.2)
  %half.3 = call <16 x float> @llvm.genx.rdregionf.v16f32.v32f32.i16(<32 x float> %clean.2, i32 0, i32 16, i32 1, i16 64, i32 undef)
  %signal.3 = fsub <16 x float> %half.3, %dark
  %fixed.3 = call <16 x float> @llvm.fma.v16f32(<16 x float> %signal.3, <16 x float> %gain, <16 x float> %offset.3)
  %clean.3 = call <32 x float> @llvm.genx.wrregionf.v32f32.v16f32.i16.v16i1(<32 x float> %clean.2, <16 x float> %fixed.3, i32 0, i32 16, i32 1, i16 64, i32 undef, <16 x i1> %class.3)
  %half.4 = call <16 x float> @llvm.genx.rdregionf.v16f32.v32f32.i16(<32 x float> %clean.3, i32 0, i32 16, i32 1, i16 0, i32 undef)
  %signal.4 = fsub <16 x float> %half.4, %dark
  %fixed.4 = call <16 x float> @llvm.fma.v16f32(<16 x float> %signal.4, <16 x float> %gain, <16 x float> %offset.4)
  %clean.4 = call <32 x float> @llvm.genx.wrregionf.v32f32.v16f32.i16.v16i1(<32 x float> %clean.3, <16 x float> %fixed.4, i32 0, i32 16, i32 1, i16 0, i32 undef, <16 x i1> %class.4)
  %half.5 = call <16 x float> @llvm.genx.rdregionf.v16f32.v32f32.i16(<32 x float> %clean.4, i32 0, i32 16, i32 1, i16 64, i32 undef)
  %signal.5 = fsub <16 x float> %half.5, %dark
  %fixed.5 = call <16 x float> @llvm.fma.v16f32(<16 x float> %signal.5, <16 x float> %gain, <16 x float> %offset.5)
  %clean.5 = call <32 x float> @llvm.genx.wrregionf.v32f32.v16f32.i16.v16i1(<32 x float> %clean.4, <16 x float> %fixed.5, i32 0, i32 16, i32 1, i16 64, i32 undef, <16 x i1> %class.5)
  %half.6 = call <16 x float> @llvm.genx.rdregionf.v16f32.v32f32.i16(<32 x float> %clean.5, i32 0, i32 16, i32 1, i16 0, i32 undef)
  %signal.6 = fsub <16 x float> %half.6, %dark
  %fixed.6 = call <16 x float> @llvm.fma.v16f32(<16 x float> %signal.6, <16 x float> %gain, <16 x float> %offset.6)
  %clean.6 = call <32 x float> @llvm.genx.wrregionf.v32f32.v16f32.i16.v16i1(<32 x float> %clean.5, <16 x float> %fixed.6, i32 0, i32 16, i32 1, i16 0, i32 undef, <16 x i1> %class.6)
  %half.7 = call <16 x float> @llvm.genx.rdregionf.v16f32.v32f32.i16(<32 x float> %clean.6, i32 0, i32 16, i32 1, i16 64, i32 undef)
  %signal.7 = fsub <16 x float> %half.7, %dark
  %fixed.7 = call <16 x float> @llvm.fma.v16f32(<16 x float> %signal.7, <16 x float> %gain, <16 x float> %offset.7)
  %clean.7 = call <32 x float> @llvm.genx.wrregionf.v32f32.v16f32.i16.v16i1(<32 x float> %clean.6, <16 x float> %fixed.7, i32 0, i32 16, i32 1, i16 64, i32 undef, <16 x i1> %class.7)

  ; Add up the first four powers of each pixel.
  %sum.0 = call <32 x float> @llvm.genx.rdregionf.v32f32.v128f32.i16(<128 x float> %sums, i32 0, i32 32, i32 1, i16 0, i32 undef)
  %added.0 = fadd <32 x float> %sum.0, %clean.7
  %sums.0 = call <128 x float> @llvm.genx.wrregionf.v128f32.v32f32.i16.i1(<128 x float> %sums, <32 x float> %added.0, i32 0, i32 32, i32 1, i16 0, i32 undef, i1 true)
  %power.1 = fmul <32 x float> %clean.7, %clean.7
  %sum.1 = call <32 x float> @llvm.genx.rdregionf.v32f32.v128f32.i16(<128 x float> %sums.0, i32 0, i32 32, i32 1, i16 128, i32 undef)
  %added.1 = fadd <32 x float> %sum.1, %power.1
  %sums.1 = call <128 x float> @llvm.genx.wrregionf.v128f32.v32f32.i16.i1(<128 x float> %sums.0, <32 x float> %added.1, i32 0, i32 32, i32 1, i16 128, i32 undef, i1 true)
  %power.2 = fmul <32 x float> %power.1, %clean.7
  %sum.2 = call <32 x float> @llvm.genx.rdregionf.v32f32.v128f32.i16(<128 x float> %sums.1, i32 0, i32 32, i32 1, i16 256, i32 undef)
  %added.2 = fadd <32 x float> %sum.2, %power.2
  %sums.2 = call <128 x float> @llvm.genx.wrregionf.v128f32.v32f32.i16.i1(<128 x float> %sums.1, <32 x float> %added.2, i32 0, i32 32, i32 1, i16 256, i32 undef, i1 true)
  %power.3 = fmul <32 x float> %power.2, %clean.7
  %sum.3 = call <32 x float> @llvm.genx.rdregionf.v32f32.v128f32.i16(<128 x float> %sums.2, i32 0, i32 32, i32 1, i16 384, i32 undef)
  %added.3 = fadd <32 x float> %sum.3, %power.3
  %sums.3 = call <128 x float> @llvm.genx.wrregionf.v128f32.v32f32.i16.i1(<128 x float> %sums.2, <32 x float> %added.3, i32 0, i32 32, i32 1, i16 384, i32 undef, i1 true)
  %next = add i32 %at, 8
  %more = icmp slt i32 %next, %count
  br i1 %more, label %frame, label %done

done:
  %moment.0 = call <32 x float> @llvm.genx.rdregionf.v32f32.v128f32.i16(<128 x float> %sums.3, i32 0, i32 32, i32 1, i16 0, i32 undef)
  call void @llvm.genx.oword.st.v32f32(i32 %out, i32 0, <32 x float> %moment.0)
  %moment.1 = call <32 x float> @llvm.genx.rdregionf.v32f32.v128f32.i16(<128 x float> %sums.3, i32 0, i32 32, i32 1, i16 128, i32 undef)
  call void @llvm.genx.oword.st.v32f32(i32 %out, i32 8, <32 x float> %moment.1)
  %moment.2 = call <32 x float> @llvm.genx.rdregionf.v32f32.v128f32.i16(<128 x float> %sums.3, i32 0, i32 32, i32 1, i16 256, i32 undef)
  call void @llvm.genx.oword.st.v32f32(i32 %out, i32 16, <32 x float> %moment.2)
  %moment.3 = call <32 x float> @llvm.genx.rdregionf.v32f32.v128f32.i16(<128 x float> %sums.3, i32 0, i32 32, i32 1, i16 384, i32 undef)
  call void @llvm.genx.oword.st.v32f32(i32 %out, i32 24, <32 x float> %moment.3)
  %calibration = shufflevector <16 x float> %dark, <16 x float> %noise, <32 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7, i32 8, i32 9, i32 10, i32 11, i32 12, i32 13, i32 14, i32 15, i32 16, i32 17, i32 18, i32 19, i32 20, i32 21, i32 22, i32 23, i32 24, i32 25, i32 26, i32 27, i32 28, i32 29, i32 30, i32 31>
  %report = fadd <32 x float> %calibration, %table
  call void @llvm.genx.oword.st.v32f32(i32 %out, i32 32, <32 x float> %report)
  ret void
}

declare <128 x float> @llvm.genx.wrregionf.v128f32.v32f32.i16.i1(<128 x float>, <32 x float>, i32, i32, i32, i16, i32, i1)
declare <128 x i8> @llvm.genx.oword.ld.v128i8(i32, i32, i32)
declare <16 x float> @llvm.fma.v16f32(<16 x float>, <16 x float>, <16 x float>)
declare <16 x float> @llvm.genx.oword.ld.v16f32(i32, i32, i32)
declare <16 x float> @llvm.genx.rdregionf.v16f32.v32f32.i16(<32 x float>, i32, i32, i32, i16, i32)
declare <16 x float> @llvm.genx.rdregionf.v16f32.v32f32.v16i16(<32 x float>, i32, i32, i32, <16 x i16>, i32)
declare <32 x float> @llvm.fma.v32f32(<32 x float>, <32 x float>, <32 x float>)
declare <32 x float> @llvm.genx.oword.ld.v32f32(i32, i32, i32)
declare <32 x float> @llvm.genx.rdregionf.v32f32.v128f32.i16(<128 x float>, i32, i32, i32, i16, i32)
declare <32 x float> @llvm.genx.wrregionf.v32f32.v16f32.i16.v16i1(<32 x float>, <16 x float>, i32, i32, i32, i16, i32, <16 x i1>)
declare <32 x i8> @llvm.genx.rdregioni.v32i8.v64i8.i16(<64 x i8>, i32, i32, i32, i16, i32)
declare <64 x i8> @llvm.genx.rdregioni.v64i8.v128i8.i16(<128 x i8>, i32, i32, i32, i16, i32)
declare void @llvm.genx.oword.st.v32f32(i32, i32, <32 x float>)

attributes #0 = { "CMGenxMain" "target-cpu"="TGLLP" }

!genx.kernels = !{!0}
!0 = !{void (i32, i32, i32, i32)* @denoise, !"denoise", !1, i32 0, !2, !2, !3, i32 0}
!1 = !{i32 2, i32 2, i32 2, i32 0}
!2 = !{i32 0, i32 0, i32 0, i32 0}
!3 = !{!"buffer_t", !"buffer_t", !"buffer_t", !""}
