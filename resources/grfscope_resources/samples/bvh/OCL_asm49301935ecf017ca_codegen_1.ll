; ------------------------------------------------
; OCL_asm49301935ecf017ca_codegen_1.ll
; ------------------------------------------------
target datalayout = "e-p:64:64:64-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-f32:32:32-f64:64:64-v16:16:16-v24:32:32-v32:32:32-v48:64:64-v64:64:64-v96:128:128-v128:128:128-v192:256:256-v256:256:256-v512:512:512-v1024:1024:1024-n8:16:32-p131074:32:32:32-p131072:32:32:32-p131073:32:32:32-p131075:32:32:32"
target triple = "spir64-unknown-unknown"

%struct.Node = type { <4 x float>, <4 x float>, i32, i32, i32, i32 }

; Function Attrs: convergent nounwind
define spir_kernel void @trace(%struct.Node addrspace(1)* %nodes, <4 x float> addrspace(1)* %corners, <4 x float> addrspace(1)* %rays, <4 x float> addrspace(1)* %hits, <8 x i32> %r0, <8 x i32> %payloadHeader, <3 x i32> %enqueuedLocalSize, i16 %localIdX, i16 %localIdY, i16 %localIdZ, i8* %privateBase, i32 %bufferOffset, i32 %bufferOffset1, i32 %bufferOffset2, i32 %bufferOffset3) #0 !dbg !321 {
entry:
  %0 = call i16 @llvm.genx.GenISA.simdLaneId()
  %1 = call i32 @llvm.genx.GenISA.simdSize()
  %2 = shl i32 %1, 7
  %3 = call i32 @llvm.genx.GenISA.hw.thread.id.alloca.i32()
  %4 = mul i32 %3, %2
  call void @llvm.genx.GenISA.CatchAllDebugLine(), !dbg !346
  %5 = extractelement <8 x i32> %payloadHeader, i32 0
  %6 = extractelement <3 x i32> %enqueuedLocalSize, i32 0
  %7 = extractelement <8 x i32> %r0, i32 1
  call void @llvm.dbg.value(metadata %struct.Node addrspace(1)* %nodes, metadata !347, metadata !DIExpression()), !dbg !348
  call void @llvm.dbg.value(metadata <4 x float> addrspace(1)* %corners, metadata !349, metadata !DIExpression()), !dbg !348
  call void @llvm.dbg.value(metadata <4 x float> addrspace(1)* %rays, metadata !350, metadata !DIExpression()), !dbg !348
  call void @llvm.dbg.value(metadata <4 x float> addrspace(1)* %hits, metadata !351, metadata !DIExpression()), !dbg !348
  %mul.i.i.i = mul i32 %6, %7, !dbg !352
  %localIdX5 = zext i16 %localIdX to i32, !dbg !352
  %add.i.i.i = add i32 %mul.i.i.i, %localIdX5, !dbg !352
  %add4.i.i.i = add i32 %add.i.i.i, %5, !dbg !352
  %mul = shl i32 %add4.i.i.i, 6, !dbg !353
  call void @llvm.dbg.value(metadata i32 %mul, metadata !354, metadata !DIExpression()), !dbg !348
  call void @llvm.dbg.value(metadata i32 0, metadata !355, metadata !DIExpression()), !dbg !357
  call void @llvm.dbg.value(metadata i32 0, metadata !355, metadata !DIExpression()), !dbg !357
  %mul2 = shl i32 %add4.i.i.i, 7, !dbg !358
  %8 = add i32 %mul2, %bufferOffset2, !dbg !361
  %9 = inttoptr i32 %8 to <3 x float> addrspace(131074)*, !dbg !361
  %10 = load <3 x float>, <3 x float> addrspace(131074)* %9, align 16, !dbg !361
  %11 = extractelement <3 x float> %10, i32 0, !dbg !362
  %12 = extractelement <3 x float> %10, i32 1, !dbg !362
  %13 = extractelement <3 x float> %10, i32 2, !dbg !362
  call void @llvm.dbg.value(metadata <4 x float> undef, metadata !367, metadata !DIExpression(DW_OP_LLVM_fragment, 0, 128)), !dbg !348
  %14 = add i32 %mul2, 16, !dbg !373
  %15 = add i32 %14, %bufferOffset2, !dbg !373
  %16 = inttoptr i32 %15 to <3 x float> addrspace(131074)*, !dbg !373
  %17 = load <3 x float>, <3 x float> addrspace(131074)* %16, align 16, !dbg !373
  %18 = extractelement <3 x float> %17, i32 0, !dbg !373
  %19 = extractelement <3 x float> %17, i32 1, !dbg !373
  %20 = extractelement <3 x float> %17, i32 2, !dbg !373
  call void @llvm.dbg.value(metadata <4 x float> undef, metadata !374, metadata !DIExpression(DW_OP_LLVM_fragment, 0, 128)), !dbg !348
  %div.i.i = fdiv float 1.000000e+00, %18, !dbg !375, !fpmath !376
  %div.i7.i = fdiv float 1.000000e+00, %19, !dbg !375, !fpmath !376
  %div.i8.i = fdiv float 1.000000e+00, %20, !dbg !375, !fpmath !376
  call void @llvm.dbg.value(metadata <4 x float> undef, metadata !377, metadata !DIExpression(DW_OP_LLVM_fragment, 0, 128)), !dbg !348
  call void @llvm.dbg.value(metadata <4 x float> <float 0x47EFFFFFE0000000, float 0.000000e+00, float 0.000000e+00, float -1.000000e+00>, metadata !378, metadata !DIExpression(DW_OP_LLVM_fragment, 0, 128)), !dbg !348
  call void @llvm.dbg.value(metadata i32 1, metadata !355, metadata !DIExpression()), !dbg !357
  call void @llvm.dbg.value(metadata i32 1, metadata !355, metadata !DIExpression()), !dbg !357
  %21 = add i32 %mul2, 32, !dbg !361
  %22 = add i32 %21, %bufferOffset2, !dbg !361
  %23 = inttoptr i32 %22 to <3 x float> addrspace(131074)*, !dbg !361
  %24 = load <3 x float>, <3 x float> addrspace(131074)* %23, align 16, !dbg !361
  %25 = extractelement <3 x float> %24, i32 0, !dbg !362
  %26 = extractelement <3 x float> %24, i32 1, !dbg !362
  %27 = extractelement <3 x float> %24, i32 2, !dbg !362
  call void @llvm.dbg.value(metadata <4 x float> undef, metadata !367, metadata !DIExpression(DW_OP_LLVM_fragment, 128, 128)), !dbg !348
  %28 = add i32 %mul2, 48, !dbg !373
  %29 = add i32 %28, %bufferOffset2, !dbg !373
  %30 = inttoptr i32 %29 to <3 x float> addrspace(131074)*, !dbg !373
  %31 = load <3 x float>, <3 x float> addrspace(131074)* %30, align 16, !dbg !373
  %32 = extractelement <3 x float> %31, i32 0, !dbg !373
  %33 = extractelement <3 x float> %31, i32 1, !dbg !373
  %34 = extractelement <3 x float> %31, i32 2, !dbg !373
  call void @llvm.dbg.value(metadata <4 x float> undef, metadata !374, metadata !DIExpression(DW_OP_LLVM_fragment, 128, 128)), !dbg !348
  %div.i.i.1 = fdiv float 1.000000e+00, %32, !dbg !375, !fpmath !376
  %div.i7.i.1 = fdiv float 1.000000e+00, %33, !dbg !375, !fpmath !376
  %div.i8.i.1 = fdiv float 1.000000e+00, %34, !dbg !375, !fpmath !376
  call void @llvm.dbg.value(metadata <4 x float> undef, metadata !377, metadata !DIExpression(DW_OP_LLVM_fragment, 128, 128)), !dbg !348
  call void @llvm.dbg.value(metadata <4 x float> <float 0x47EFFFFFE0000000, float 0.000000e+00, float 0.000000e+00, float -1.000000e+00>, metadata !378, metadata !DIExpression(DW_OP_LLVM_fragment, 128, 128)), !dbg !348
  call void @llvm.dbg.value(metadata i32 2, metadata !355, metadata !DIExpression()), !dbg !357
  call void @llvm.dbg.value(metadata i32 2, metadata !355, metadata !DIExpression()), !dbg !357
  %35 = add i32 %mul2, 64, !dbg !361
  %36 = add i32 %35, %bufferOffset2, !dbg !361
  %37 = inttoptr i32 %36 to <3 x float> addrspace(131074)*, !dbg !361
  %38 = load <3 x float>, <3 x float> addrspace(131074)* %37, align 16, !dbg !361
  %39 = extractelement <3 x float> %38, i32 0, !dbg !362
  %40 = extractelement <3 x float> %38, i32 1, !dbg !362
  %41 = extractelement <3 x float> %38, i32 2, !dbg !362
  call void @llvm.dbg.value(metadata <4 x float> undef, metadata !367, metadata !DIExpression(DW_OP_LLVM_fragment, 256, 128)), !dbg !348
  %42 = add i32 %mul2, 80, !dbg !373
  %43 = add i32 %42, %bufferOffset2, !dbg !373
  %44 = inttoptr i32 %43 to <3 x float> addrspace(131074)*, !dbg !373
  %45 = load <3 x float>, <3 x float> addrspace(131074)* %44, align 16, !dbg !373
  %46 = extractelement <3 x float> %45, i32 0, !dbg !373
  %47 = extractelement <3 x float> %45, i32 1, !dbg !373
  %48 = extractelement <3 x float> %45, i32 2, !dbg !373
  call void @llvm.dbg.value(metadata <4 x float> undef, metadata !374, metadata !DIExpression(DW_OP_LLVM_fragment, 256, 128)), !dbg !348
  %div.i.i.2 = fdiv float 1.000000e+00, %46, !dbg !375, !fpmath !376
  %div.i7.i.2 = fdiv float 1.000000e+00, %47, !dbg !375, !fpmath !376
  %div.i8.i.2 = fdiv float 1.000000e+00, %48, !dbg !375, !fpmath !376
  call void @llvm.dbg.value(metadata <4 x float> undef, metadata !377, metadata !DIExpression(DW_OP_LLVM_fragment, 256, 128)), !dbg !348
  call void @llvm.dbg.value(metadata <4 x float> <float 0x47EFFFFFE0000000, float 0.000000e+00, float 0.000000e+00, float -1.000000e+00>, metadata !378, metadata !DIExpression(DW_OP_LLVM_fragment, 256, 128)), !dbg !348
  call void @llvm.dbg.value(metadata i32 3, metadata !355, metadata !DIExpression()), !dbg !357
  call void @llvm.dbg.value(metadata i32 3, metadata !355, metadata !DIExpression()), !dbg !357
  %49 = add i32 %mul2, 96, !dbg !361
  %50 = add i32 %49, %bufferOffset2, !dbg !361
  %51 = inttoptr i32 %50 to <3 x float> addrspace(131074)*, !dbg !361
  %52 = load <3 x float>, <3 x float> addrspace(131074)* %51, align 16, !dbg !361
  %53 = extractelement <3 x float> %52, i32 0, !dbg !362
  %54 = extractelement <3 x float> %52, i32 1, !dbg !362
  %55 = extractelement <3 x float> %52, i32 2, !dbg !362
  %56 = add i32 %mul2, 112, !dbg !373
  %57 = add i32 %56, %bufferOffset2, !dbg !373
  %58 = inttoptr i32 %57 to <3 x float> addrspace(131074)*, !dbg !373
  %59 = load <3 x float>, <3 x float> addrspace(131074)* %58, align 16, !dbg !373
  %60 = extractelement <3 x float> %59, i32 0, !dbg !373
  %61 = extractelement <3 x float> %59, i32 1, !dbg !373
  %62 = extractelement <3 x float> %59, i32 2, !dbg !373
  %div.i.i.3 = fdiv float 1.000000e+00, %60, !dbg !375, !fpmath !376
  %div.i7.i.3 = fdiv float 1.000000e+00, %61, !dbg !375, !fpmath !376
  %div.i8.i.3 = fdiv float 1.000000e+00, %62, !dbg !375, !fpmath !376
  call void @llvm.dbg.value(metadata <4 x float> <float 0x47EFFFFFE0000000, float 0.000000e+00, float 0.000000e+00, float -1.000000e+00>, metadata !378, metadata !DIExpression(DW_OP_LLVM_fragment, 384, 128)), !dbg !348
  call void @llvm.dbg.value(metadata i32 4, metadata !355, metadata !DIExpression()), !dbg !357
  %63 = zext i16 %0 to i32
  %64 = shl nuw nsw i32 %63, 7
  %65 = add i32 %4, %64
  %66 = ashr i32 %65, 31
  %67 = call { i32, i32 } @llvm.genx.GenISA.ptr.to.pair.p0i8(i8* %privateBase)
  %68 = extractvalue { i32, i32 } %67, 0
  %69 = extractvalue { i32, i32 } %67, 1
  %70 = call { i32, i32 } @llvm.genx.GenISA.add.pair(i32 %68, i32 %69, i32 %65, i32 %66)
  %71 = extractvalue { i32, i32 } %70, 0
  %72 = extractvalue { i32, i32 } %70, 1
  %73 = call i8* @llvm.genx.GenISA.pair.to.ptr.p0i8(i32 %71, i32 %72)
  call void @llvm.lifetime.start.p0i8(i64 128, i8* nonnull %73), !dbg !380
  call void @llvm.dbg.declare(metadata i64 undef, metadata !381, metadata !DIExpression()), !dbg !385, !StorageOffset !303
  call void @llvm.dbg.value(metadata i32 1, metadata !386, metadata !DIExpression()), !dbg !348
  %74 = call i32* @llvm.genx.GenISA.pair.to.ptr.p0i32(i32 %71, i32 %72), !dbg !387
  store i32 0, i32* %74, align 4, !dbg !388
  call void @llvm.dbg.value(metadata i32 1, metadata !386, metadata !DIExpression()), !dbg !348
  br label %while.body, !dbg !389

while.body:                                       ; preds = %NodeBlock136.while.body_crit_edge, %entry
  %best.sroa.17.0 = phi <4 x float> [ <float 0x47EFFFFFE0000000, float 0.000000e+00, float 0.000000e+00, float -1.000000e+00>, %entry ], [ %best.sroa.17.4, %NodeBlock136.while.body_crit_edge ], !dbg !390
  %best.sroa.12.0 = phi <4 x float> [ <float 0x47EFFFFFE0000000, float 0.000000e+00, float 0.000000e+00, float -1.000000e+00>, %entry ], [ %best.sroa.12.4, %NodeBlock136.while.body_crit_edge ], !dbg !390
  %best.sroa.7.0 = phi <4 x float> [ <float 0x47EFFFFFE0000000, float 0.000000e+00, float 0.000000e+00, float -1.000000e+00>, %entry ], [ %best.sroa.7.4, %NodeBlock136.while.body_crit_edge ], !dbg !390
  %best.sroa.0.0 = phi <4 x float> [ <float 0x47EFFFFFE0000000, float 0.000000e+00, float 0.000000e+00, float -1.000000e+00>, %entry ], [ %best.sroa.0.4, %NodeBlock136.while.body_crit_edge ], !dbg !390
  %depth.0149 = phi i32 [ 1, %entry ], [ %depth.1, %NodeBlock136.while.body_crit_edge ]
  call void @llvm.dbg.value(metadata <4 x float> %best.sroa.0.0, metadata !378, metadata !DIExpression(DW_OP_LLVM_fragment, 0, 128)), !dbg !348
  call void @llvm.dbg.value(metadata <4 x float> %best.sroa.7.0, metadata !378, metadata !DIExpression(DW_OP_LLVM_fragment, 128, 128)), !dbg !348
  call void @llvm.dbg.value(metadata <4 x float> %best.sroa.12.0, metadata !378, metadata !DIExpression(DW_OP_LLVM_fragment, 256, 128)), !dbg !348
  call void @llvm.dbg.value(metadata <4 x float> %best.sroa.17.0, metadata !378, metadata !DIExpression(DW_OP_LLVM_fragment, 384, 128)), !dbg !348
  call void @llvm.dbg.value(metadata i32 %depth.0149, metadata !386, metadata !DIExpression()), !dbg !348
  %dec = add nsw i32 %depth.0149, -1, !dbg !391
  call void @llvm.dbg.value(metadata i32 %dec, metadata !386, metadata !DIExpression()), !dbg !348
  %75 = shl i32 %depth.0149, 2, !dbg !392
  %76 = add i32 %75, -4, !dbg !392
  %77 = call { i32, i32 } @llvm.genx.GenISA.add.pair(i32 %71, i32 %72, i32 %76, i32 0), !dbg !392
  %78 = extractvalue { i32, i32 } %77, 0, !dbg !392
  %79 = extractvalue { i32, i32 } %77, 1, !dbg !392
  %80 = call i32* @llvm.genx.GenISA.pair.to.ptr.p0i32(i32 %78, i32 %79), !dbg !392
  %81 = load i32, i32* %80, align 4, !dbg !392
  %82 = mul i32 %81, 48, !dbg !393
  %83 = add i32 %82, %bufferOffset, !dbg !393
  %84 = inttoptr i32 %83 to <3 x float> addrspace(131072)*, !dbg !393
  %85 = load <3 x float>, <3 x float> addrspace(131072)* %84, align 16, !dbg !393
  %86 = extractelement <3 x float> %85, i32 0, !dbg !393
  %87 = extractelement <3 x float> %85, i32 1, !dbg !393
  %88 = extractelement <3 x float> %85, i32 2, !dbg !393
  call void @llvm.dbg.value(metadata <4 x float> undef, metadata !394, metadata !DIExpression(DW_OP_LLVM_fragment, 0, 128)), !dbg !395
  %89 = add i32 %83, 16, !dbg !393
  %90 = inttoptr i32 %89 to <3 x float> addrspace(131072)*, !dbg !393
  %91 = load <3 x float>, <3 x float> addrspace(131072)* %90, align 16, !dbg !393
  %92 = extractelement <3 x float> %91, i32 0, !dbg !393
  %93 = extractelement <3 x float> %91, i32 1, !dbg !393
  %94 = extractelement <3 x float> %91, i32 2, !dbg !393
  call void @llvm.dbg.value(metadata <4 x float> undef, metadata !394, metadata !DIExpression(DW_OP_LLVM_fragment, 128, 128)), !dbg !395
  call void @llvm.dbg.value(metadata i32 undef, metadata !394, metadata !DIExpression(DW_OP_LLVM_fragment, 256, 32)), !dbg !395
  call void @llvm.dbg.value(metadata i32 undef, metadata !394, metadata !DIExpression(DW_OP_LLVM_fragment, 288, 32)), !dbg !395
  call void @llvm.dbg.value(metadata i32 undef, metadata !394, metadata !DIExpression(DW_OP_LLVM_fragment, 320, 32)), !dbg !395
  call void @llvm.dbg.value(metadata i32 undef, metadata !394, metadata !DIExpression(DW_OP_LLVM_fragment, 352, 32)), !dbg !395
  call void @llvm.dbg.value(metadata i8 0, metadata !396, metadata !DIExpression()), !dbg !395
  call void @llvm.dbg.value(metadata i32 0, metadata !398, metadata !DIExpression()), !dbg !399
  call void @llvm.dbg.value(metadata i32 0, metadata !398, metadata !DIExpression()), !dbg !399
  call void @llvm.dbg.value(metadata i8 0, metadata !396, metadata !DIExpression()), !dbg !395
  %95 = fsub float %86, %11, !dbg !400
  %96 = fsub float %87, %12, !dbg !400
  %97 = fsub float %88, %13, !dbg !400
  %98 = fmul float %95, %div.i.i, !dbg !401
  %99 = fmul float %96, %div.i7.i, !dbg !401
  %100 = fmul float %97, %div.i8.i, !dbg !401
  call void @llvm.dbg.value(metadata <4 x float> undef, metadata !402, metadata !DIExpression()), !dbg !403
  %101 = fsub float %92, %11, !dbg !404
  %102 = fsub float %93, %12, !dbg !404
  %103 = fsub float %94, %13, !dbg !404
  %104 = fmul float %101, %div.i.i, !dbg !405
  %105 = fmul float %102, %div.i7.i, !dbg !405
  %106 = fmul float %103, %div.i8.i, !dbg !405
  call void @llvm.dbg.value(metadata <4 x float> undef, metadata !406, metadata !DIExpression()), !dbg !403
  %call.i.i20 = call float @llvm.minnum.f32(float %98, float %104), !dbg !407
  %call.i9.i21 = call float @llvm.minnum.f32(float %99, float %105), !dbg !407
  %call.i10.i22 = call float @llvm.minnum.f32(float %100, float %106), !dbg !407
  call void @llvm.dbg.value(metadata <4 x float> undef, metadata !408, metadata !DIExpression()), !dbg !403
  %call.i.i1123 = call float @llvm.maxnum.f32(float %98, float %104), !dbg !409
  %call.i9.i1324 = call float @llvm.maxnum.f32(float %99, float %105), !dbg !409
  %call.i10.i1525 = call float @llvm.maxnum.f32(float %100, float %106), !dbg !409
  call void @llvm.dbg.value(metadata <4 x float> undef, metadata !410, metadata !DIExpression()), !dbg !403
  %call.i26 = call float @llvm.maxnum.f32(float %call.i.i20, float %call.i9.i21), !dbg !411
  %call.i1727 = call float @llvm.maxnum.f32(float %call.i26, float %call.i10.i22), !dbg !412
  call void @llvm.dbg.value(metadata float %call.i1727, metadata !413, metadata !DIExpression()), !dbg !403
  %call.i1828 = call float @llvm.minnum.f32(float %call.i.i1123, float %call.i9.i1324), !dbg !414
  %call.i1929 = call float @llvm.minnum.f32(float %call.i1828, float %call.i10.i1525), !dbg !415
  %107 = extractelement <4 x float> %best.sroa.0.0, i32 0, !dbg !416
  %cmp90 = fcmp olt float %call.i1727, %107, !dbg !416
  %108 = sext i1 %cmp90 to i32, !dbg !416
  %109 = sub i32 0, %108, !dbg !416
  %cmp86 = fcmp ole float %call.i1727, %call.i1929, !dbg !417
  %110 = select i1 %cmp86, i32 %109, i32 0, !dbg !416
  call void @llvm.dbg.value(metadata i1 undef, metadata !396, metadata !DIExpression(DW_OP_LLVM_convert, 1, DW_ATE_unsigned, DW_OP_LLVM_convert, 8, DW_ATE_unsigned, DW_OP_stack_value)), !dbg !395
  call void @llvm.dbg.value(metadata i32 1, metadata !398, metadata !DIExpression()), !dbg !399
  call void @llvm.dbg.value(metadata i32 1, metadata !398, metadata !DIExpression()), !dbg !399
  call void @llvm.dbg.value(metadata i1 undef, metadata !396, metadata !DIExpression(DW_OP_LLVM_convert, 1, DW_ATE_unsigned, DW_OP_LLVM_convert, 8, DW_ATE_unsigned, DW_OP_stack_value)), !dbg !395
  %111 = fsub float %86, %25, !dbg !400
  %112 = fsub float %87, %26, !dbg !400
  %113 = fsub float %88, %27, !dbg !400
  %114 = fmul float %111, %div.i.i.1, !dbg !401
  %115 = fmul float %112, %div.i7.i.1, !dbg !401
  %116 = fmul float %113, %div.i8.i.1, !dbg !401
  call void @llvm.dbg.value(metadata <4 x float> undef, metadata !402, metadata !DIExpression()), !dbg !403
  %117 = fsub float %92, %25, !dbg !404
  %118 = fsub float %93, %26, !dbg !404
  %119 = fsub float %94, %27, !dbg !404
  %120 = fmul float %117, %div.i.i.1, !dbg !405
  %121 = fmul float %118, %div.i7.i.1, !dbg !405
  %122 = fmul float %119, %div.i8.i.1, !dbg !405
  call void @llvm.dbg.value(metadata <4 x float> undef, metadata !406, metadata !DIExpression()), !dbg !403
  %call.i.i20.1 = call float @llvm.minnum.f32(float %114, float %120), !dbg !407
  %call.i9.i21.1 = call float @llvm.minnum.f32(float %115, float %121), !dbg !407
  %call.i10.i22.1 = call float @llvm.minnum.f32(float %116, float %122), !dbg !407
  call void @llvm.dbg.value(metadata <4 x float> undef, metadata !408, metadata !DIExpression()), !dbg !403
  %call.i.i1123.1 = call float @llvm.maxnum.f32(float %114, float %120), !dbg !409
  %call.i9.i1324.1 = call float @llvm.maxnum.f32(float %115, float %121), !dbg !409
  %call.i10.i1525.1 = call float @llvm.maxnum.f32(float %116, float %122), !dbg !409
  call void @llvm.dbg.value(metadata <4 x float> undef, metadata !410, metadata !DIExpression()), !dbg !403
  %call.i26.1 = call float @llvm.maxnum.f32(float %call.i.i20.1, float %call.i9.i21.1), !dbg !411
  %call.i1727.1 = call float @llvm.maxnum.f32(float %call.i26.1, float %call.i10.i22.1), !dbg !412
  call void @llvm.dbg.value(metadata float %call.i1727.1, metadata !413, metadata !DIExpression()), !dbg !403
  %call.i1828.1 = call float @llvm.minnum.f32(float %call.i.i1123.1, float %call.i9.i1324.1), !dbg !414
  %call.i1929.1 = call float @llvm.minnum.f32(float %call.i1828.1, float %call.i10.i1525.1), !dbg !415
  %123 = extractelement <4 x float> %best.sroa.7.0, i32 0, !dbg !416
  %cmp90.1 = fcmp olt float %call.i1727.1, %123, !dbg !416
  %124 = sext i1 %cmp90.1 to i32, !dbg !416
  %125 = sub i32 0, %124, !dbg !416
  %cmp86.1 = fcmp ole float %call.i1727.1, %call.i1929.1, !dbg !417
  %126 = select i1 %cmp86.1, i32 %125, i32 0, !dbg !416
  %127 = trunc i32 %110 to i1, !dbg !416
  call void @llvm.dbg.value(metadata i1 %127, metadata !396, metadata !DIExpression(DW_OP_LLVM_convert, 1, DW_ATE_unsigned, DW_OP_LLVM_convert, 8, DW_ATE_unsigned, DW_OP_stack_value)), !dbg !395
  call void @llvm.dbg.value(metadata i1 %127, metadata !396, metadata !DIExpression(DW_OP_LLVM_convert, 1, DW_ATE_unsigned, DW_OP_LLVM_convert, 8, DW_ATE_unsigned, DW_OP_stack_value)), !dbg !395
  %128 = trunc i32 %126 to i1, !dbg !416
  %or.1184 = or i1 %127, %128, !dbg !418
  call void @llvm.dbg.value(metadata i1 %or.1184, metadata !396, metadata !DIExpression(DW_OP_LLVM_convert, 1, DW_ATE_unsigned, DW_OP_LLVM_convert, 8, DW_ATE_unsigned, DW_OP_stack_value)), !dbg !395
  call void @llvm.dbg.value(metadata i32 2, metadata !398, metadata !DIExpression()), !dbg !399
  call void @llvm.dbg.value(metadata i32 2, metadata !398, metadata !DIExpression()), !dbg !399
  call void @llvm.dbg.value(metadata i1 %or.1184, metadata !396, metadata !DIExpression(DW_OP_LLVM_convert, 1, DW_ATE_unsigned, DW_OP_LLVM_convert, 8, DW_ATE_unsigned, DW_OP_stack_value)), !dbg !395
  %129 = fsub float %86, %39, !dbg !400
  %130 = fsub float %87, %40, !dbg !400
  %131 = fsub float %88, %41, !dbg !400
  %132 = fmul float %129, %div.i.i.2, !dbg !401
  %133 = fmul float %130, %div.i7.i.2, !dbg !401
  %134 = fmul float %131, %div.i8.i.2, !dbg !401
  call void @llvm.dbg.value(metadata <4 x float> undef, metadata !402, metadata !DIExpression()), !dbg !403
  %135 = fsub float %92, %39, !dbg !404
  %136 = fsub float %93, %40, !dbg !404
  %137 = fsub float %94, %41, !dbg !404
  %138 = fmul float %135, %div.i.i.2, !dbg !405
  %139 = fmul float %136, %div.i7.i.2, !dbg !405
  %140 = fmul float %137, %div.i8.i.2, !dbg !405
  call void @llvm.dbg.value(metadata <4 x float> undef, metadata !406, metadata !DIExpression()), !dbg !403
  %call.i.i20.2 = call float @llvm.minnum.f32(float %132, float %138), !dbg !407
  %call.i9.i21.2 = call float @llvm.minnum.f32(float %133, float %139), !dbg !407
  %call.i10.i22.2 = call float @llvm.minnum.f32(float %134, float %140), !dbg !407
  call void @llvm.dbg.value(metadata <4 x float> undef, metadata !408, metadata !DIExpression()), !dbg !403
  %call.i.i1123.2 = call float @llvm.maxnum.f32(float %132, float %138), !dbg !409
  %call.i9.i1324.2 = call float @llvm.maxnum.f32(float %133, float %139), !dbg !409
  %call.i10.i1525.2 = call float @llvm.maxnum.f32(float %134, float %140), !dbg !409
  call void @llvm.dbg.value(metadata <4 x float> undef, metadata !410, metadata !DIExpression()), !dbg !403
  %call.i26.2 = call float @llvm.maxnum.f32(float %call.i.i20.2, float %call.i9.i21.2), !dbg !411
  %call.i1727.2 = call float @llvm.maxnum.f32(float %call.i26.2, float %call.i10.i22.2), !dbg !412
  call void @llvm.dbg.value(metadata float %call.i1727.2, metadata !413, metadata !DIExpression()), !dbg !403
  %call.i1828.2 = call float @llvm.minnum.f32(float %call.i.i1123.2, float %call.i9.i1324.2), !dbg !414
  %call.i1929.2 = call float @llvm.minnum.f32(float %call.i1828.2, float %call.i10.i1525.2), !dbg !415
  %141 = extractelement <4 x float> %best.sroa.12.0, i32 0, !dbg !416
  %cmp90.2 = fcmp olt float %call.i1727.2, %141, !dbg !416
  %142 = sext i1 %cmp90.2 to i32, !dbg !416
  %143 = sub i32 0, %142, !dbg !416
  %cmp86.2 = fcmp ole float %call.i1727.2, %call.i1929.2, !dbg !417
  %144 = select i1 %cmp86.2, i32 %143, i32 0, !dbg !416
  %145 = trunc i32 %144 to i1, !dbg !416
  %or.2185 = or i1 %or.1184, %145, !dbg !418
  call void @llvm.dbg.value(metadata i1 %or.2185, metadata !396, metadata !DIExpression(DW_OP_LLVM_convert, 1, DW_ATE_unsigned, DW_OP_LLVM_convert, 8, DW_ATE_unsigned, DW_OP_stack_value)), !dbg !395
  call void @llvm.dbg.value(metadata i32 3, metadata !398, metadata !DIExpression()), !dbg !399
  call void @llvm.dbg.value(metadata i32 3, metadata !398, metadata !DIExpression()), !dbg !399
  call void @llvm.dbg.value(metadata i1 %or.2185, metadata !396, metadata !DIExpression(DW_OP_LLVM_convert, 1, DW_ATE_unsigned, DW_OP_LLVM_convert, 8, DW_ATE_unsigned, DW_OP_stack_value)), !dbg !395
  %146 = fsub float %86, %53, !dbg !400
  %147 = fsub float %87, %54, !dbg !400
  %148 = fsub float %88, %55, !dbg !400
  %149 = fmul float %146, %div.i.i.3, !dbg !401
  %150 = fmul float %147, %div.i7.i.3, !dbg !401
  %151 = fmul float %148, %div.i8.i.3, !dbg !401
  call void @llvm.dbg.value(metadata <4 x float> undef, metadata !402, metadata !DIExpression()), !dbg !403
  %152 = fsub float %92, %53, !dbg !404
  %153 = fsub float %93, %54, !dbg !404
  %154 = fsub float %94, %55, !dbg !404
  %155 = fmul float %152, %div.i.i.3, !dbg !405
  %156 = fmul float %153, %div.i7.i.3, !dbg !405
  %157 = fmul float %154, %div.i8.i.3, !dbg !405
  call void @llvm.dbg.value(metadata <4 x float> undef, metadata !406, metadata !DIExpression()), !dbg !403
  %call.i.i20.3 = call float @llvm.minnum.f32(float %149, float %155), !dbg !407
  %call.i9.i21.3 = call float @llvm.minnum.f32(float %150, float %156), !dbg !407
  %call.i10.i22.3 = call float @llvm.minnum.f32(float %151, float %157), !dbg !407
  call void @llvm.dbg.value(metadata <4 x float> undef, metadata !408, metadata !DIExpression()), !dbg !403
  %call.i.i1123.3 = call float @llvm.maxnum.f32(float %149, float %155), !dbg !409
  %call.i9.i1324.3 = call float @llvm.maxnum.f32(float %150, float %156), !dbg !409
  %call.i10.i1525.3 = call float @llvm.maxnum.f32(float %151, float %157), !dbg !409
  call void @llvm.dbg.value(metadata <4 x float> undef, metadata !410, metadata !DIExpression()), !dbg !403
  %call.i26.3 = call float @llvm.maxnum.f32(float %call.i.i20.3, float %call.i9.i21.3), !dbg !411
  %call.i1727.3 = call float @llvm.maxnum.f32(float %call.i26.3, float %call.i10.i22.3), !dbg !412
  call void @llvm.dbg.value(metadata float %call.i1727.3, metadata !413, metadata !DIExpression()), !dbg !403
  %call.i1828.3 = call float @llvm.minnum.f32(float %call.i.i1123.3, float %call.i9.i1324.3), !dbg !414
  %call.i1929.3 = call float @llvm.minnum.f32(float %call.i1828.3, float %call.i10.i1525.3), !dbg !415
  %158 = extractelement <4 x float> %best.sroa.17.0, i32 0, !dbg !416
  %cmp90.3 = fcmp olt float %call.i1727.3, %158, !dbg !416
  %159 = sext i1 %cmp90.3 to i32, !dbg !416
  %160 = sub i32 0, %159, !dbg !416
  %cmp86.3 = fcmp ole float %call.i1727.3, %call.i1929.3, !dbg !417
  %161 = select i1 %cmp86.3, i32 %160, i32 0, !dbg !416
  %162 = trunc i32 %161 to i1, !dbg !416
  %or.3186 = or i1 %or.2185, %162, !dbg !418
  call void @llvm.dbg.value(metadata i1 %or.3186, metadata !396, metadata !DIExpression(DW_OP_LLVM_convert, 1, DW_ATE_unsigned, DW_OP_LLVM_convert, 8, DW_ATE_unsigned, DW_OP_stack_value)), !dbg !395
  call void @llvm.dbg.value(metadata i32 4, metadata !398, metadata !DIExpression()), !dbg !399
  br i1 %or.3186, label %if.end, label %while.body.NodeBlock136_crit_edge, !dbg !419

while.body.NodeBlock136_crit_edge:                ; preds = %while.body
  br label %NodeBlock136, !dbg !419

if.end:                                           ; preds = %while.body
  %163 = add i32 %83, 32, !dbg !393
  %164 = inttoptr i32 %163 to <4 x i32> addrspace(131072)*, !dbg !393
  %165 = load <4 x i32>, <4 x i32> addrspace(131072)* %164, align 16, !dbg !393
  %166 = extractelement <4 x i32> %165, i32 3, !dbg !393
  call void @llvm.dbg.value(metadata i32 %166, metadata !394, metadata !DIExpression(DW_OP_LLVM_fragment, 352, 32)), !dbg !395
  %cmp98 = icmp eq i32 %166, 0, !dbg !420
  br i1 %cmp98, label %if.then100, label %for.cond112.preheader, !dbg !422

for.cond112.preheader:                            ; preds = %if.end
  call void @llvm.dbg.value(metadata i32 undef, metadata !423, metadata !DIExpression()), !dbg !425
  %cmp116145 = icmp sgt i32 %166, 0, !dbg !426
  br i1 %cmp116145, label %for.cond112.preheader.for.body119_crit_edge, label %for.cond112.preheader.NodeBlock136_crit_edge, !dbg !428

for.cond112.preheader.NodeBlock136_crit_edge:     ; preds = %for.cond112.preheader
  br label %NodeBlock136, !dbg !428

for.cond112.preheader.for.body119_crit_edge:      ; preds = %for.cond112.preheader
  %167 = extractelement <4 x i32> %165, i32 2, !dbg !393
  call void @llvm.dbg.value(metadata i32 %167, metadata !423, metadata !DIExpression()), !dbg !425
  call void @llvm.dbg.value(metadata i32 %167, metadata !394, metadata !DIExpression(DW_OP_LLVM_fragment, 320, 32)), !dbg !395
  %add115 = add nsw i32 %167, %166, !dbg !429
  br label %for.body119, !dbg !428

for.body119:                                      ; preds = %for.inc254.3.for.body119_crit_edge, %for.cond112.preheader.for.body119_crit_edge
  %best.sroa.17.1 = phi <4 x float> [ %best.sroa.17.2, %for.inc254.3.for.body119_crit_edge ], [ %best.sroa.17.0, %for.cond112.preheader.for.body119_crit_edge ], !dbg !390
  %best.sroa.12.1 = phi <4 x float> [ %best.sroa.12.2, %for.inc254.3.for.body119_crit_edge ], [ %best.sroa.12.0, %for.cond112.preheader.for.body119_crit_edge ], !dbg !390
  %best.sroa.7.1 = phi <4 x float> [ %best.sroa.7.2, %for.inc254.3.for.body119_crit_edge ], [ %best.sroa.7.0, %for.cond112.preheader.for.body119_crit_edge ], !dbg !390
  %best.sroa.0.1 = phi <4 x float> [ %best.sroa.0.2, %for.inc254.3.for.body119_crit_edge ], [ %best.sroa.0.0, %for.cond112.preheader.for.body119_crit_edge ], !dbg !390
  %t.0146 = phi i32 [ %inc259, %for.inc254.3.for.body119_crit_edge ], [ %167, %for.cond112.preheader.for.body119_crit_edge ]
  call void @llvm.dbg.value(metadata <4 x float> %best.sroa.0.1, metadata !378, metadata !DIExpression(DW_OP_LLVM_fragment, 0, 128)), !dbg !348
  call void @llvm.dbg.value(metadata <4 x float> %best.sroa.7.1, metadata !378, metadata !DIExpression(DW_OP_LLVM_fragment, 128, 128)), !dbg !348
  call void @llvm.dbg.value(metadata <4 x float> %best.sroa.12.1, metadata !378, metadata !DIExpression(DW_OP_LLVM_fragment, 256, 128)), !dbg !348
  call void @llvm.dbg.value(metadata <4 x float> %best.sroa.17.1, metadata !378, metadata !DIExpression(DW_OP_LLVM_fragment, 384, 128)), !dbg !348
  call void @llvm.dbg.value(metadata i32 %t.0146, metadata !423, metadata !DIExpression()), !dbg !425
  %168 = mul i32 %t.0146, 48, !dbg !430
  %169 = add i32 %168, %bufferOffset1, !dbg !430
  %170 = inttoptr i32 %169 to <3 x float> addrspace(131073)*, !dbg !430
  %171 = load <3 x float>, <3 x float> addrspace(131073)* %170, align 16, !dbg !430
  %172 = extractelement <3 x float> %171, i32 0, !dbg !430
  %173 = extractelement <3 x float> %171, i32 1, !dbg !430
  %174 = extractelement <3 x float> %171, i32 2, !dbg !430
  call void @llvm.dbg.value(metadata <4 x float> undef, metadata !432, metadata !DIExpression()), !dbg !433
  %175 = add i32 %168, 16, !dbg !434
  %176 = add i32 %175, %bufferOffset1, !dbg !434
  %177 = inttoptr i32 %176 to <3 x float> addrspace(131073)*, !dbg !434
  %178 = load <3 x float>, <3 x float> addrspace(131073)* %177, align 16, !dbg !434
  %179 = extractelement <3 x float> %178, i32 0, !dbg !434
  %180 = extractelement <3 x float> %178, i32 1, !dbg !434
  %181 = extractelement <3 x float> %178, i32 2, !dbg !434
  %182 = fsub float %179, %172, !dbg !435
  %183 = fsub float %180, %173, !dbg !435
  %184 = fsub float %181, %174, !dbg !435
  call void @llvm.dbg.value(metadata <4 x float> undef, metadata !436, metadata !DIExpression()), !dbg !433
  %185 = add i32 %168, 32, !dbg !437
  %186 = add i32 %185, %bufferOffset1, !dbg !437
  %187 = inttoptr i32 %186 to <3 x float> addrspace(131073)*, !dbg !437
  %188 = load <3 x float>, <3 x float> addrspace(131073)* %187, align 16, !dbg !437
  %189 = extractelement <3 x float> %188, i32 0, !dbg !437
  %190 = extractelement <3 x float> %188, i32 1, !dbg !437
  %191 = extractelement <3 x float> %188, i32 2, !dbg !437
  %192 = fsub float %189, %172, !dbg !438
  %193 = fsub float %190, %173, !dbg !438
  %194 = fsub float %191, %174, !dbg !438
  call void @llvm.dbg.value(metadata <4 x float> undef, metadata !439, metadata !DIExpression()), !dbg !433
  call void @llvm.dbg.value(metadata i32 0, metadata !440, metadata !DIExpression()), !dbg !442
  call void @llvm.dbg.value(metadata i32 0, metadata !440, metadata !DIExpression()), !dbg !442
  %195 = fsub float 0.000000e+00, %20, !dbg !443
  %mul.i = fmul float %193, %195, !dbg !443
  %196 = call float @llvm.fma.f32(float %19, float %194, float %mul.i) #8, !dbg !443
  %197 = fsub float 0.000000e+00, %18, !dbg !443
  %mul2.i = fmul float %194, %197, !dbg !443
  %198 = call float @llvm.fma.f32(float %20, float %192, float %mul2.i) #8, !dbg !443
  %199 = fsub float 0.000000e+00, %19, !dbg !443
  %mul5.i = fmul float %192, %199, !dbg !443
  %200 = call float @llvm.fma.f32(float %18, float %193, float %mul5.i) #8, !dbg !443
  call void @llvm.dbg.value(metadata <4 x float> undef, metadata !446, metadata !DIExpression()), !dbg !447
  call void @llvm.dbg.value(metadata <4 x float> undef, metadata !448, metadata !DIExpression()), !dbg !447
  %mul.i20 = fmul float %184, %200, !dbg !449
  %201 = call float @llvm.fma.f32(float %183, float %198, float %mul.i20) #8, !dbg !449
  %202 = call float @llvm.fma.f32(float %182, float %196, float %201) #8, !dbg !449
  call void @llvm.dbg.value(metadata float %202, metadata !450, metadata !DIExpression()), !dbg !447
  %203 = fsub float 0.000000e+00, %202, !dbg !451
  %cmp.i = fcmp oge float %202, 0.000000e+00, !dbg !451
  %cond.i = select i1 %cmp.i, float %202, float %203, !dbg !451
  %cmp181 = fcmp olt float %cond.i, 0x3E7AD7F2A0000000, !dbg !453
  br i1 %cmp181, label %for.body119.for.inc254_crit_edge, label %if.end184, !dbg !454

for.body119.for.inc254_crit_edge:                 ; preds = %for.body119
  br label %for.inc254, !dbg !454

if.end184:                                        ; preds = %for.body119
  %204 = fsub float %11, %172, !dbg !455
  %205 = fsub float %12, %173, !dbg !455
  %206 = fsub float %13, %174, !dbg !455
  %div.i = fdiv float 1.000000e+00, %202, !dbg !456, !fpmath !376
  call void @llvm.dbg.value(metadata float %div.i, metadata !457, metadata !DIExpression()), !dbg !447
  %mul.i22 = fmul float %206, %200, !dbg !458
  %207 = call float @llvm.fma.f32(float %205, float %198, float %mul.i22) #8, !dbg !458
  %208 = call float @llvm.fma.f32(float %204, float %196, float %207) #8, !dbg !458
  %mul193 = fmul float %208, %div.i, !dbg !459
  call void @llvm.dbg.value(metadata float %mul193, metadata !460, metadata !DIExpression()), !dbg !447
  %cmp194 = fcmp olt float %mul193, 0.000000e+00, !dbg !461
  %cmp196 = fcmp ogt float %mul193, 1.000000e+00
  %or.cond = or i1 %cmp194, %cmp196, !dbg !463
  br i1 %or.cond, label %if.end184.for.inc254_crit_edge, label %if.end199, !dbg !463

if.end184.for.inc254_crit_edge:                   ; preds = %if.end184
  br label %for.inc254, !dbg !463

if.end199:                                        ; preds = %if.end184
  %209 = fsub float 0.000000e+00, %206, !dbg !464
  %mul.i24 = fmul float %183, %209, !dbg !464
  %210 = call float @llvm.fma.f32(float %205, float %184, float %mul.i24) #8, !dbg !464
  %211 = fsub float 0.000000e+00, %204, !dbg !464
  %mul2.i26 = fmul float %184, %211, !dbg !464
  %212 = call float @llvm.fma.f32(float %206, float %182, float %mul2.i26) #8, !dbg !464
  %213 = fsub float 0.000000e+00, %205, !dbg !464
  %mul5.i28 = fmul float %182, %213, !dbg !464
  %214 = call float @llvm.fma.f32(float %204, float %183, float %mul5.i28) #8, !dbg !464
  call void @llvm.dbg.value(metadata <4 x float> undef, metadata !465, metadata !DIExpression()), !dbg !447
  %mul.i29 = fmul float %20, %214, !dbg !466
  %215 = call float @llvm.fma.f32(float %19, float %212, float %mul.i29) #8, !dbg !466
  %216 = call float @llvm.fma.f32(float %18, float %210, float %215) #8, !dbg !466
  %mul218 = fmul float %216, %div.i, !dbg !467
  call void @llvm.dbg.value(metadata float %mul218, metadata !468, metadata !DIExpression()), !dbg !447
  %mul.i30 = fmul float %194, %214, !dbg !469
  %217 = call float @llvm.fma.f32(float %193, float %212, float %mul.i30) #8, !dbg !469
  %218 = call float @llvm.fma.f32(float %192, float %210, float %217) #8, !dbg !469
  %mul227 = fmul float %218, %div.i, !dbg !470
  call void @llvm.dbg.value(metadata float %mul227, metadata !471, metadata !DIExpression()), !dbg !447
  %add230 = fadd float %mul193, %mul218
  %cmp231 = fcmp ole float %add230, 1.000000e+00
  %219 = sext i1 %cmp231 to i32, !dbg !472
  %220 = sub i32 0, %219, !dbg !472
  %cmp228 = fcmp oge float %mul218, 0.000000e+00, !dbg !474
  %221 = select i1 %cmp228, i32 %220, i32 0, !dbg !472
  %cmp234 = fcmp ogt float %mul227, 0.000000e+00
  %222 = sext i1 %cmp234 to i32, !dbg !472
  %223 = sub i32 0, %222, !dbg !472
  %224 = trunc i32 %221 to i1, !dbg !472
  %225 = select i1 %224, i32 %223, i32 0, !dbg !472
  %226 = extractelement <4 x float> %best.sroa.0.1, i32 0
  %cmp239 = fcmp olt float %mul227, %226
  %227 = sext i1 %cmp239 to i32, !dbg !472
  %228 = sub i32 0, %227, !dbg !472
  %229 = trunc i32 %225 to i1, !dbg !472
  %230 = select i1 %229, i32 %228, i32 0, !dbg !472
  %231 = trunc i32 %230 to i1, !dbg !472
  br i1 %231, label %if.then241, label %if.end199.for.inc254_crit_edge, !dbg !472

if.end199.for.inc254_crit_edge:                   ; preds = %if.end199
  br label %for.inc254, !dbg !472

if.then241:                                       ; preds = %if.end199
  %conv245 = sitofp i32 %t.0146 to float, !dbg !475
  %assembled.vect127 = insertelement <4 x float> undef, float %mul227, i32 0, !dbg !476
  %assembled.vect128 = insertelement <4 x float> %assembled.vect127, float %mul193, i32 1, !dbg !476
  %assembled.vect129 = insertelement <4 x float> %assembled.vect128, float %mul218, i32 2, !dbg !476
  %assembled.vect130 = insertelement <4 x float> %assembled.vect129, float %conv245, i32 3, !dbg !476
  call void @llvm.dbg.value(metadata <4 x float> %assembled.vect130, metadata !378, metadata !DIExpression(DW_OP_LLVM_fragment, 0, 128)), !dbg !348
  br label %for.inc254, !dbg !477

for.inc254:                                       ; preds = %if.end199.for.inc254_crit_edge, %if.end184.for.inc254_crit_edge, %for.body119.for.inc254_crit_edge, %if.then241
  %best.sroa.0.2 = phi <4 x float> [ %assembled.vect130, %if.then241 ], [ %best.sroa.0.1, %for.body119.for.inc254_crit_edge ], [ %best.sroa.0.1, %if.end184.for.inc254_crit_edge ], [ %best.sroa.0.1, %if.end199.for.inc254_crit_edge ], !dbg !348
  call void @llvm.dbg.value(metadata <4 x float> %best.sroa.0.2, metadata !378, metadata !DIExpression(DW_OP_LLVM_fragment, 0, 128)), !dbg !348
  call void @llvm.dbg.value(metadata i32 1, metadata !440, metadata !DIExpression()), !dbg !442
  call void @llvm.dbg.value(metadata i32 1, metadata !440, metadata !DIExpression()), !dbg !442
  %232 = fsub float 0.000000e+00, %34, !dbg !443
  %mul.i.1 = fmul float %193, %232, !dbg !443
  %233 = call float @llvm.fma.f32(float %33, float %194, float %mul.i.1) #8, !dbg !443
  %234 = fsub float 0.000000e+00, %32, !dbg !443
  %mul2.i.1 = fmul float %194, %234, !dbg !443
  %235 = call float @llvm.fma.f32(float %34, float %192, float %mul2.i.1) #8, !dbg !443
  %236 = fsub float 0.000000e+00, %33, !dbg !443
  %mul5.i.1 = fmul float %192, %236, !dbg !443
  %237 = call float @llvm.fma.f32(float %32, float %193, float %mul5.i.1) #8, !dbg !443
  call void @llvm.dbg.value(metadata <4 x float> undef, metadata !446, metadata !DIExpression()), !dbg !447
  call void @llvm.dbg.value(metadata <4 x float> undef, metadata !448, metadata !DIExpression()), !dbg !447
  %mul.i20.1 = fmul float %184, %237, !dbg !449
  %238 = call float @llvm.fma.f32(float %183, float %235, float %mul.i20.1) #8, !dbg !449
  %239 = call float @llvm.fma.f32(float %182, float %233, float %238) #8, !dbg !449
  call void @llvm.dbg.value(metadata float %239, metadata !450, metadata !DIExpression()), !dbg !447
  %240 = fsub float 0.000000e+00, %239, !dbg !451
  %cmp.i.1 = fcmp oge float %239, 0.000000e+00, !dbg !451
  %cond.i.1 = select i1 %cmp.i.1, float %239, float %240, !dbg !451
  %cmp181.1 = fcmp olt float %cond.i.1, 0x3E7AD7F2A0000000, !dbg !453
  br i1 %cmp181.1, label %for.inc254.for.inc254.1_crit_edge, label %if.end184.1, !dbg !454

for.inc254.for.inc254.1_crit_edge:                ; preds = %for.inc254
  br label %for.inc254.1, !dbg !454

if.end184.1:                                      ; preds = %for.inc254
  %241 = fsub float %25, %172, !dbg !455
  %242 = fsub float %26, %173, !dbg !455
  %243 = fsub float %27, %174, !dbg !455
  %div.i.1 = fdiv float 1.000000e+00, %239, !dbg !456, !fpmath !376
  call void @llvm.dbg.value(metadata float %div.i.1, metadata !457, metadata !DIExpression()), !dbg !447
  %mul.i22.1 = fmul float %243, %237, !dbg !458
  %244 = call float @llvm.fma.f32(float %242, float %235, float %mul.i22.1) #8, !dbg !458
  %245 = call float @llvm.fma.f32(float %241, float %233, float %244) #8, !dbg !458
  %mul193.1 = fmul float %245, %div.i.1, !dbg !459
  call void @llvm.dbg.value(metadata float %mul193.1, metadata !460, metadata !DIExpression()), !dbg !447
  %cmp194.1 = fcmp olt float %mul193.1, 0.000000e+00, !dbg !461
  %cmp196.1 = fcmp ogt float %mul193.1, 1.000000e+00
  %or.cond.1 = or i1 %cmp194.1, %cmp196.1, !dbg !463
  br i1 %or.cond.1, label %if.end184.1.for.inc254.1_crit_edge, label %if.end199.1, !dbg !463

if.end184.1.for.inc254.1_crit_edge:               ; preds = %if.end184.1
  br label %for.inc254.1, !dbg !463

if.end199.1:                                      ; preds = %if.end184.1
  %246 = fsub float 0.000000e+00, %243, !dbg !464
  %mul.i24.1 = fmul float %183, %246, !dbg !464
  %247 = call float @llvm.fma.f32(float %242, float %184, float %mul.i24.1) #8, !dbg !464
  %248 = fsub float 0.000000e+00, %241, !dbg !464
  %mul2.i26.1 = fmul float %184, %248, !dbg !464
  %249 = call float @llvm.fma.f32(float %243, float %182, float %mul2.i26.1) #8, !dbg !464
  %250 = fsub float 0.000000e+00, %242, !dbg !464
  %mul5.i28.1 = fmul float %182, %250, !dbg !464
  %251 = call float @llvm.fma.f32(float %241, float %183, float %mul5.i28.1) #8, !dbg !464
  call void @llvm.dbg.value(metadata <4 x float> undef, metadata !465, metadata !DIExpression()), !dbg !447
  %mul.i29.1 = fmul float %34, %251, !dbg !466
  %252 = call float @llvm.fma.f32(float %33, float %249, float %mul.i29.1) #8, !dbg !466
  %253 = call float @llvm.fma.f32(float %32, float %247, float %252) #8, !dbg !466
  %mul218.1 = fmul float %253, %div.i.1, !dbg !467
  call void @llvm.dbg.value(metadata float %mul218.1, metadata !468, metadata !DIExpression()), !dbg !447
  %mul.i30.1 = fmul float %194, %251, !dbg !469
  %254 = call float @llvm.fma.f32(float %193, float %249, float %mul.i30.1) #8, !dbg !469
  %255 = call float @llvm.fma.f32(float %192, float %247, float %254) #8, !dbg !469
  %mul227.1 = fmul float %255, %div.i.1, !dbg !470
  call void @llvm.dbg.value(metadata float %mul227.1, metadata !471, metadata !DIExpression()), !dbg !447
  %add230.1 = fadd float %mul193.1, %mul218.1
  %cmp231.1 = fcmp ole float %add230.1, 1.000000e+00
  %256 = sext i1 %cmp231.1 to i32, !dbg !472
  %257 = sub i32 0, %256, !dbg !472
  %cmp228.1 = fcmp oge float %mul218.1, 0.000000e+00, !dbg !474
  %258 = select i1 %cmp228.1, i32 %257, i32 0, !dbg !472
  %cmp234.1 = fcmp ogt float %mul227.1, 0.000000e+00
  %259 = sext i1 %cmp234.1 to i32, !dbg !472
  %260 = sub i32 0, %259, !dbg !472
  %261 = trunc i32 %258 to i1, !dbg !472
  %262 = select i1 %261, i32 %260, i32 0, !dbg !472
  %263 = extractelement <4 x float> %best.sroa.7.1, i32 0
  %cmp239.1 = fcmp olt float %mul227.1, %263
  %264 = sext i1 %cmp239.1 to i32, !dbg !472
  %265 = sub i32 0, %264, !dbg !472
  %266 = trunc i32 %262 to i1, !dbg !472
  %267 = select i1 %266, i32 %265, i32 0, !dbg !472
  %268 = trunc i32 %267 to i1, !dbg !472
  br i1 %268, label %if.then241.1, label %if.end199.1.for.inc254.1_crit_edge, !dbg !472

if.end199.1.for.inc254.1_crit_edge:               ; preds = %if.end199.1
  br label %for.inc254.1, !dbg !472

if.then241.1:                                     ; preds = %if.end199.1
  %conv245.1 = sitofp i32 %t.0146 to float, !dbg !475
  %assembled.vect127.1 = insertelement <4 x float> undef, float %mul227.1, i32 0, !dbg !476
  %assembled.vect128.1 = insertelement <4 x float> %assembled.vect127.1, float %mul193.1, i32 1, !dbg !476
  %assembled.vect129.1 = insertelement <4 x float> %assembled.vect128.1, float %mul218.1, i32 2, !dbg !476
  %assembled.vect130.1 = insertelement <4 x float> %assembled.vect129.1, float %conv245.1, i32 3, !dbg !476
  call void @llvm.dbg.value(metadata <4 x float> %assembled.vect130.1, metadata !378, metadata !DIExpression(DW_OP_LLVM_fragment, 128, 128)), !dbg !348
  br label %for.inc254.1, !dbg !477

for.inc254.1:                                     ; preds = %if.end199.1.for.inc254.1_crit_edge, %if.end184.1.for.inc254.1_crit_edge, %for.inc254.for.inc254.1_crit_edge, %if.then241.1
  %best.sroa.7.2 = phi <4 x float> [ %assembled.vect130.1, %if.then241.1 ], [ %best.sroa.7.1, %if.end199.1.for.inc254.1_crit_edge ], [ %best.sroa.7.1, %if.end184.1.for.inc254.1_crit_edge ], [ %best.sroa.7.1, %for.inc254.for.inc254.1_crit_edge ], !dbg !348
  call void @llvm.dbg.value(metadata <4 x float> %best.sroa.7.2, metadata !378, metadata !DIExpression(DW_OP_LLVM_fragment, 128, 128)), !dbg !348
  call void @llvm.dbg.value(metadata i32 2, metadata !440, metadata !DIExpression()), !dbg !442
  call void @llvm.dbg.value(metadata i32 2, metadata !440, metadata !DIExpression()), !dbg !442
  %269 = fsub float 0.000000e+00, %48, !dbg !443
  %mul.i.2 = fmul float %193, %269, !dbg !443
  %270 = call float @llvm.fma.f32(float %47, float %194, float %mul.i.2) #8, !dbg !443
  %271 = fsub float 0.000000e+00, %46, !dbg !443
  %mul2.i.2 = fmul float %194, %271, !dbg !443
  %272 = call float @llvm.fma.f32(float %48, float %192, float %mul2.i.2) #8, !dbg !443
  %273 = fsub float 0.000000e+00, %47, !dbg !443
  %mul5.i.2 = fmul float %192, %273, !dbg !443
  %274 = call float @llvm.fma.f32(float %46, float %193, float %mul5.i.2) #8, !dbg !443
  call void @llvm.dbg.value(metadata <4 x float> undef, metadata !446, metadata !DIExpression()), !dbg !447
  call void @llvm.dbg.value(metadata <4 x float> undef, metadata !448, metadata !DIExpression()), !dbg !447
  %mul.i20.2 = fmul float %184, %274, !dbg !449
  %275 = call float @llvm.fma.f32(float %183, float %272, float %mul.i20.2) #8, !dbg !449
  %276 = call float @llvm.fma.f32(float %182, float %270, float %275) #8, !dbg !449
  call void @llvm.dbg.value(metadata float %276, metadata !450, metadata !DIExpression()), !dbg !447
  %277 = fsub float 0.000000e+00, %276, !dbg !451
  %cmp.i.2 = fcmp oge float %276, 0.000000e+00, !dbg !451
  %cond.i.2 = select i1 %cmp.i.2, float %276, float %277, !dbg !451
  %cmp181.2 = fcmp olt float %cond.i.2, 0x3E7AD7F2A0000000, !dbg !453
  br i1 %cmp181.2, label %for.inc254.1.for.inc254.2_crit_edge, label %if.end184.2, !dbg !454

for.inc254.1.for.inc254.2_crit_edge:              ; preds = %for.inc254.1
  br label %for.inc254.2, !dbg !454

if.end184.2:                                      ; preds = %for.inc254.1
  %278 = fsub float %39, %172, !dbg !455
  %279 = fsub float %40, %173, !dbg !455
  %280 = fsub float %41, %174, !dbg !455
  %div.i.2 = fdiv float 1.000000e+00, %276, !dbg !456, !fpmath !376
  call void @llvm.dbg.value(metadata float %div.i.2, metadata !457, metadata !DIExpression()), !dbg !447
  %mul.i22.2 = fmul float %280, %274, !dbg !458
  %281 = call float @llvm.fma.f32(float %279, float %272, float %mul.i22.2) #8, !dbg !458
  %282 = call float @llvm.fma.f32(float %278, float %270, float %281) #8, !dbg !458
  %mul193.2 = fmul float %282, %div.i.2, !dbg !459
  call void @llvm.dbg.value(metadata float %mul193.2, metadata !460, metadata !DIExpression()), !dbg !447
  %cmp194.2 = fcmp olt float %mul193.2, 0.000000e+00, !dbg !461
  %cmp196.2 = fcmp ogt float %mul193.2, 1.000000e+00
  %or.cond.2 = or i1 %cmp194.2, %cmp196.2, !dbg !463
  br i1 %or.cond.2, label %if.end184.2.for.inc254.2_crit_edge, label %if.end199.2, !dbg !463

if.end184.2.for.inc254.2_crit_edge:               ; preds = %if.end184.2
  br label %for.inc254.2, !dbg !463

if.end199.2:                                      ; preds = %if.end184.2
  %283 = fsub float 0.000000e+00, %280, !dbg !464
  %mul.i24.2 = fmul float %183, %283, !dbg !464
  %284 = call float @llvm.fma.f32(float %279, float %184, float %mul.i24.2) #8, !dbg !464
  %285 = fsub float 0.000000e+00, %278, !dbg !464
  %mul2.i26.2 = fmul float %184, %285, !dbg !464
  %286 = call float @llvm.fma.f32(float %280, float %182, float %mul2.i26.2) #8, !dbg !464
  %287 = fsub float 0.000000e+00, %279, !dbg !464
  %mul5.i28.2 = fmul float %182, %287, !dbg !464
  %288 = call float @llvm.fma.f32(float %278, float %183, float %mul5.i28.2) #8, !dbg !464
  call void @llvm.dbg.value(metadata <4 x float> undef, metadata !465, metadata !DIExpression()), !dbg !447
  %mul.i29.2 = fmul float %48, %288, !dbg !466
  %289 = call float @llvm.fma.f32(float %47, float %286, float %mul.i29.2) #8, !dbg !466
  %290 = call float @llvm.fma.f32(float %46, float %284, float %289) #8, !dbg !466
  %mul218.2 = fmul float %290, %div.i.2, !dbg !467
  call void @llvm.dbg.value(metadata float %mul218.2, metadata !468, metadata !DIExpression()), !dbg !447
  %mul.i30.2 = fmul float %194, %288, !dbg !469
  %291 = call float @llvm.fma.f32(float %193, float %286, float %mul.i30.2) #8, !dbg !469
  %292 = call float @llvm.fma.f32(float %192, float %284, float %291) #8, !dbg !469
  %mul227.2 = fmul float %292, %div.i.2, !dbg !470
  call void @llvm.dbg.value(metadata float %mul227.2, metadata !471, metadata !DIExpression()), !dbg !447
  %add230.2 = fadd float %mul193.2, %mul218.2
  %cmp231.2 = fcmp ole float %add230.2, 1.000000e+00
  %293 = sext i1 %cmp231.2 to i32, !dbg !472
  %294 = sub i32 0, %293, !dbg !472
  %cmp228.2 = fcmp oge float %mul218.2, 0.000000e+00, !dbg !474
  %295 = select i1 %cmp228.2, i32 %294, i32 0, !dbg !472
  %cmp234.2 = fcmp ogt float %mul227.2, 0.000000e+00
  %296 = sext i1 %cmp234.2 to i32, !dbg !472
  %297 = sub i32 0, %296, !dbg !472
  %298 = trunc i32 %295 to i1, !dbg !472
  %299 = select i1 %298, i32 %297, i32 0, !dbg !472
  %300 = extractelement <4 x float> %best.sroa.12.1, i32 0
  %cmp239.2 = fcmp olt float %mul227.2, %300
  %301 = sext i1 %cmp239.2 to i32, !dbg !472
  %302 = sub i32 0, %301, !dbg !472
  %303 = trunc i32 %299 to i1, !dbg !472
  %304 = select i1 %303, i32 %302, i32 0, !dbg !472
  %305 = trunc i32 %304 to i1, !dbg !472
  br i1 %305, label %if.then241.2, label %if.end199.2.for.inc254.2_crit_edge, !dbg !472

if.end199.2.for.inc254.2_crit_edge:               ; preds = %if.end199.2
  br label %for.inc254.2, !dbg !472

if.then241.2:                                     ; preds = %if.end199.2
  %conv245.2 = sitofp i32 %t.0146 to float, !dbg !475
  %assembled.vect127.2 = insertelement <4 x float> undef, float %mul227.2, i32 0, !dbg !476
  %assembled.vect128.2 = insertelement <4 x float> %assembled.vect127.2, float %mul193.2, i32 1, !dbg !476
  %assembled.vect129.2 = insertelement <4 x float> %assembled.vect128.2, float %mul218.2, i32 2, !dbg !476
  %assembled.vect130.2 = insertelement <4 x float> %assembled.vect129.2, float %conv245.2, i32 3, !dbg !476
  call void @llvm.dbg.value(metadata <4 x float> %assembled.vect130.2, metadata !378, metadata !DIExpression(DW_OP_LLVM_fragment, 256, 128)), !dbg !348
  br label %for.inc254.2, !dbg !477

for.inc254.2:                                     ; preds = %if.end199.2.for.inc254.2_crit_edge, %if.end184.2.for.inc254.2_crit_edge, %for.inc254.1.for.inc254.2_crit_edge, %if.then241.2
  %best.sroa.12.2 = phi <4 x float> [ %assembled.vect130.2, %if.then241.2 ], [ %best.sroa.12.1, %if.end199.2.for.inc254.2_crit_edge ], [ %best.sroa.12.1, %if.end184.2.for.inc254.2_crit_edge ], [ %best.sroa.12.1, %for.inc254.1.for.inc254.2_crit_edge ], !dbg !348
  call void @llvm.dbg.value(metadata <4 x float> %best.sroa.12.2, metadata !378, metadata !DIExpression(DW_OP_LLVM_fragment, 256, 128)), !dbg !348
  call void @llvm.dbg.value(metadata i32 3, metadata !440, metadata !DIExpression()), !dbg !442
  call void @llvm.dbg.value(metadata i32 3, metadata !440, metadata !DIExpression()), !dbg !442
  %306 = fsub float 0.000000e+00, %62, !dbg !443
  %mul.i.3 = fmul float %193, %306, !dbg !443
  %307 = call float @llvm.fma.f32(float %61, float %194, float %mul.i.3) #8, !dbg !443
  %308 = fsub float 0.000000e+00, %60, !dbg !443
  %mul2.i.3 = fmul float %194, %308, !dbg !443
  %309 = call float @llvm.fma.f32(float %62, float %192, float %mul2.i.3) #8, !dbg !443
  %310 = fsub float 0.000000e+00, %61, !dbg !443
  %mul5.i.3 = fmul float %192, %310, !dbg !443
  %311 = call float @llvm.fma.f32(float %60, float %193, float %mul5.i.3) #8, !dbg !443
  call void @llvm.dbg.value(metadata <4 x float> undef, metadata !446, metadata !DIExpression()), !dbg !447
  call void @llvm.dbg.value(metadata <4 x float> undef, metadata !448, metadata !DIExpression()), !dbg !447
  %mul.i20.3 = fmul float %184, %311, !dbg !449
  %312 = call float @llvm.fma.f32(float %183, float %309, float %mul.i20.3) #8, !dbg !449
  %313 = call float @llvm.fma.f32(float %182, float %307, float %312) #8, !dbg !449
  call void @llvm.dbg.value(metadata float %313, metadata !450, metadata !DIExpression()), !dbg !447
  %314 = fsub float 0.000000e+00, %313, !dbg !451
  %cmp.i.3 = fcmp oge float %313, 0.000000e+00, !dbg !451
  %cond.i.3 = select i1 %cmp.i.3, float %313, float %314, !dbg !451
  %cmp181.3 = fcmp olt float %cond.i.3, 0x3E7AD7F2A0000000, !dbg !453
  br i1 %cmp181.3, label %for.inc254.2.for.inc254.3_crit_edge, label %if.end184.3, !dbg !454

for.inc254.2.for.inc254.3_crit_edge:              ; preds = %for.inc254.2
  br label %for.inc254.3, !dbg !454

if.end184.3:                                      ; preds = %for.inc254.2
  %315 = fsub float %53, %172, !dbg !455
  %316 = fsub float %54, %173, !dbg !455
  %317 = fsub float %55, %174, !dbg !455
  %div.i.3 = fdiv float 1.000000e+00, %313, !dbg !456, !fpmath !376
  call void @llvm.dbg.value(metadata float %div.i.3, metadata !457, metadata !DIExpression()), !dbg !447
  %mul.i22.3 = fmul float %317, %311, !dbg !458
  %318 = call float @llvm.fma.f32(float %316, float %309, float %mul.i22.3) #8, !dbg !458
  %319 = call float @llvm.fma.f32(float %315, float %307, float %318) #8, !dbg !458
  %mul193.3 = fmul float %319, %div.i.3, !dbg !459
  call void @llvm.dbg.value(metadata float %mul193.3, metadata !460, metadata !DIExpression()), !dbg !447
  %cmp194.3 = fcmp olt float %mul193.3, 0.000000e+00, !dbg !461
  %cmp196.3 = fcmp ogt float %mul193.3, 1.000000e+00
  %or.cond.3 = or i1 %cmp194.3, %cmp196.3, !dbg !463
  br i1 %or.cond.3, label %if.end184.3.for.inc254.3_crit_edge, label %if.end199.3, !dbg !463

if.end184.3.for.inc254.3_crit_edge:               ; preds = %if.end184.3
  br label %for.inc254.3, !dbg !463

if.end199.3:                                      ; preds = %if.end184.3
  %320 = fsub float 0.000000e+00, %317, !dbg !464
  %mul.i24.3 = fmul float %183, %320, !dbg !464
  %321 = call float @llvm.fma.f32(float %316, float %184, float %mul.i24.3) #8, !dbg !464
  %322 = fsub float 0.000000e+00, %315, !dbg !464
  %mul2.i26.3 = fmul float %184, %322, !dbg !464
  %323 = call float @llvm.fma.f32(float %317, float %182, float %mul2.i26.3) #8, !dbg !464
  %324 = fsub float 0.000000e+00, %316, !dbg !464
  %mul5.i28.3 = fmul float %182, %324, !dbg !464
  %325 = call float @llvm.fma.f32(float %315, float %183, float %mul5.i28.3) #8, !dbg !464
  call void @llvm.dbg.value(metadata <4 x float> undef, metadata !465, metadata !DIExpression()), !dbg !447
  %mul.i29.3 = fmul float %62, %325, !dbg !466
  %326 = call float @llvm.fma.f32(float %61, float %323, float %mul.i29.3) #8, !dbg !466
  %327 = call float @llvm.fma.f32(float %60, float %321, float %326) #8, !dbg !466
  %mul218.3 = fmul float %327, %div.i.3, !dbg !467
  call void @llvm.dbg.value(metadata float %mul218.3, metadata !468, metadata !DIExpression()), !dbg !447
  %mul.i30.3 = fmul float %194, %325, !dbg !469
  %328 = call float @llvm.fma.f32(float %193, float %323, float %mul.i30.3) #8, !dbg !469
  %329 = call float @llvm.fma.f32(float %192, float %321, float %328) #8, !dbg !469
  %mul227.3 = fmul float %329, %div.i.3, !dbg !470
  call void @llvm.dbg.value(metadata float %mul227.3, metadata !471, metadata !DIExpression()), !dbg !447
  %add230.3 = fadd float %mul193.3, %mul218.3
  %cmp231.3 = fcmp ole float %add230.3, 1.000000e+00
  %330 = sext i1 %cmp231.3 to i32, !dbg !472
  %331 = sub i32 0, %330, !dbg !472
  %cmp228.3 = fcmp oge float %mul218.3, 0.000000e+00, !dbg !474
  %332 = select i1 %cmp228.3, i32 %331, i32 0, !dbg !472
  %cmp234.3 = fcmp ogt float %mul227.3, 0.000000e+00
  %333 = sext i1 %cmp234.3 to i32, !dbg !472
  %334 = sub i32 0, %333, !dbg !472
  %335 = trunc i32 %332 to i1, !dbg !472
  %336 = select i1 %335, i32 %334, i32 0, !dbg !472
  %337 = extractelement <4 x float> %best.sroa.17.1, i32 0
  %cmp239.3 = fcmp olt float %mul227.3, %337
  %338 = sext i1 %cmp239.3 to i32, !dbg !472
  %339 = sub i32 0, %338, !dbg !472
  %340 = trunc i32 %336 to i1, !dbg !472
  %341 = select i1 %340, i32 %339, i32 0, !dbg !472
  %342 = trunc i32 %341 to i1, !dbg !472
  br i1 %342, label %if.then241.3, label %if.end199.3.for.inc254.3_crit_edge, !dbg !472

if.end199.3.for.inc254.3_crit_edge:               ; preds = %if.end199.3
  br label %for.inc254.3, !dbg !472

if.then241.3:                                     ; preds = %if.end199.3
  %conv245.3 = sitofp i32 %t.0146 to float, !dbg !475
  %assembled.vect127.3 = insertelement <4 x float> undef, float %mul227.3, i32 0, !dbg !476
  %assembled.vect128.3 = insertelement <4 x float> %assembled.vect127.3, float %mul193.3, i32 1, !dbg !476
  %assembled.vect129.3 = insertelement <4 x float> %assembled.vect128.3, float %mul218.3, i32 2, !dbg !476
  %assembled.vect130.3 = insertelement <4 x float> %assembled.vect129.3, float %conv245.3, i32 3, !dbg !476
  call void @llvm.dbg.value(metadata <4 x float> %assembled.vect130.3, metadata !378, metadata !DIExpression(DW_OP_LLVM_fragment, 384, 128)), !dbg !348
  br label %for.inc254.3, !dbg !477

for.inc254.3:                                     ; preds = %if.end199.3.for.inc254.3_crit_edge, %if.end184.3.for.inc254.3_crit_edge, %for.inc254.2.for.inc254.3_crit_edge, %if.then241.3
  %best.sroa.17.2 = phi <4 x float> [ %assembled.vect130.3, %if.then241.3 ], [ %best.sroa.17.1, %if.end199.3.for.inc254.3_crit_edge ], [ %best.sroa.17.1, %if.end184.3.for.inc254.3_crit_edge ], [ %best.sroa.17.1, %for.inc254.2.for.inc254.3_crit_edge ], !dbg !348
  call void @llvm.dbg.value(metadata <4 x float> %best.sroa.17.2, metadata !378, metadata !DIExpression(DW_OP_LLVM_fragment, 384, 128)), !dbg !348
  call void @llvm.dbg.value(metadata i32 4, metadata !440, metadata !DIExpression()), !dbg !442
  %inc259 = add nsw i32 %t.0146, 1, !dbg !478
  call void @llvm.dbg.value(metadata i32 %inc259, metadata !423, metadata !DIExpression()), !dbg !425
  %cmp116 = icmp slt i32 %inc259, %add115, !dbg !426
  br i1 %cmp116, label %for.inc254.3.for.body119_crit_edge, label %for.inc254.3.NodeBlock136_crit_edge, !dbg !428, !llvm.loop !479

for.inc254.3.for.body119_crit_edge:               ; preds = %for.inc254.3
  br label %for.body119, !dbg !428

for.inc254.3.NodeBlock136_crit_edge:              ; preds = %for.inc254.3
  %best.sroa.17.2.lcssa = phi <4 x float> [ %best.sroa.17.2, %for.inc254.3 ], !dbg !348
  %best.sroa.12.2.lcssa = phi <4 x float> [ %best.sroa.12.2, %for.inc254.3 ], !dbg !348
  %best.sroa.7.2.lcssa = phi <4 x float> [ %best.sroa.7.2, %for.inc254.3 ], !dbg !348
  %best.sroa.0.2.lcssa = phi <4 x float> [ %best.sroa.0.2, %for.inc254.3 ], !dbg !348
  br label %NodeBlock136, !dbg !428

if.then100:                                       ; preds = %if.end
  %cmp101 = icmp sgt i32 %depth.0149, 31, !dbg !481
  br i1 %cmp101, label %if.then100.NodeBlock136_crit_edge, label %if.end104, !dbg !484

if.then100.NodeBlock136_crit_edge:                ; preds = %if.then100
  br label %NodeBlock136, !dbg !484

if.end104:                                        ; preds = %if.then100
  %343 = extractelement <4 x i32> %165, i32 0, !dbg !393
  call void @llvm.dbg.value(metadata i32 %343, metadata !394, metadata !DIExpression(DW_OP_LLVM_fragment, 256, 32)), !dbg !395
  %344 = extractelement <4 x i32> %165, i32 1, !dbg !393
  call void @llvm.dbg.value(metadata i32 %344, metadata !394, metadata !DIExpression(DW_OP_LLVM_fragment, 288, 32)), !dbg !395
  call void @llvm.dbg.value(metadata i32 %depth.0149, metadata !386, metadata !DIExpression()), !dbg !348
  store i32 %343, i32* %80, align 4, !dbg !485
  %inc108 = add nsw i32 %depth.0149, 1, !dbg !486
  call void @llvm.dbg.value(metadata i32 %inc108, metadata !386, metadata !DIExpression()), !dbg !348
  %345 = ashr i32 %depth.0149, 31, !dbg !487
  %346 = shl i32 %depth.0149, 2, !dbg !487
  %347 = lshr i32 %depth.0149, 30, !dbg !487
  %348 = shl i32 %345, 2, !dbg !487
  %349 = or i32 %348, %347, !dbg !487
  %350 = call { i32, i32 } @llvm.genx.GenISA.add.pair(i32 %71, i32 %72, i32 %346, i32 %349), !dbg !487
  %351 = extractvalue { i32, i32 } %350, 0, !dbg !487
  %352 = extractvalue { i32, i32 } %350, 1, !dbg !487
  %353 = call i32* @llvm.genx.GenISA.pair.to.ptr.p0i32(i32 %351, i32 %352), !dbg !487
  store i32 %344, i32* %353, align 4, !dbg !488
  br label %NodeBlock136, !dbg !489

NodeBlock136:                                     ; preds = %for.inc254.3.NodeBlock136_crit_edge, %if.then100.NodeBlock136_crit_edge, %for.cond112.preheader.NodeBlock136_crit_edge, %while.body.NodeBlock136_crit_edge, %if.end104
  %best.sroa.17.4 = phi <4 x float> [ %best.sroa.17.0, %if.end104 ], [ %best.sroa.17.0, %while.body.NodeBlock136_crit_edge ], [ %best.sroa.17.0, %if.then100.NodeBlock136_crit_edge ], [ %best.sroa.17.0, %for.cond112.preheader.NodeBlock136_crit_edge ], [ %best.sroa.17.2.lcssa, %for.inc254.3.NodeBlock136_crit_edge ], !dbg !390
  %best.sroa.12.4 = phi <4 x float> [ %best.sroa.12.0, %if.end104 ], [ %best.sroa.12.0, %while.body.NodeBlock136_crit_edge ], [ %best.sroa.12.0, %if.then100.NodeBlock136_crit_edge ], [ %best.sroa.12.0, %for.cond112.preheader.NodeBlock136_crit_edge ], [ %best.sroa.12.2.lcssa, %for.inc254.3.NodeBlock136_crit_edge ], !dbg !390
  %best.sroa.7.4 = phi <4 x float> [ %best.sroa.7.0, %if.end104 ], [ %best.sroa.7.0, %while.body.NodeBlock136_crit_edge ], [ %best.sroa.7.0, %if.then100.NodeBlock136_crit_edge ], [ %best.sroa.7.0, %for.cond112.preheader.NodeBlock136_crit_edge ], [ %best.sroa.7.2.lcssa, %for.inc254.3.NodeBlock136_crit_edge ], !dbg !390
  %best.sroa.0.4 = phi <4 x float> [ %best.sroa.0.0, %if.end104 ], [ %best.sroa.0.0, %while.body.NodeBlock136_crit_edge ], [ %best.sroa.0.0, %if.then100.NodeBlock136_crit_edge ], [ %best.sroa.0.0, %for.cond112.preheader.NodeBlock136_crit_edge ], [ %best.sroa.0.2.lcssa, %for.inc254.3.NodeBlock136_crit_edge ], !dbg !390
  %depth.1 = phi i32 [ %inc108, %if.end104 ], [ %dec, %while.body.NodeBlock136_crit_edge ], [ %dec, %if.then100.NodeBlock136_crit_edge ], [ %dec, %for.cond112.preheader.NodeBlock136_crit_edge ], [ %dec, %for.inc254.3.NodeBlock136_crit_edge ], !dbg !395
  %354 = phi i32 [ 0, %if.end104 ], [ 0, %while.body.NodeBlock136_crit_edge ], [ 0, %if.then100.NodeBlock136_crit_edge ], [ -1, %for.cond112.preheader.NodeBlock136_crit_edge ], [ -1, %for.inc254.3.NodeBlock136_crit_edge ]
  %355 = phi i32 [ -1, %if.end104 ], [ -1, %while.body.NodeBlock136_crit_edge ], [ 0, %if.then100.NodeBlock136_crit_edge ], [ -1, %for.cond112.preheader.NodeBlock136_crit_edge ], [ -1, %for.inc254.3.NodeBlock136_crit_edge ]
  call void @llvm.dbg.value(metadata <4 x float> %best.sroa.0.4, metadata !378, metadata !DIExpression(DW_OP_LLVM_fragment, 0, 128)), !dbg !348
  call void @llvm.dbg.value(metadata <4 x float> %best.sroa.7.4, metadata !378, metadata !DIExpression(DW_OP_LLVM_fragment, 128, 128)), !dbg !348
  call void @llvm.dbg.value(metadata <4 x float> %best.sroa.12.4, metadata !378, metadata !DIExpression(DW_OP_LLVM_fragment, 256, 128)), !dbg !348
  call void @llvm.dbg.value(metadata <4 x float> %best.sroa.17.4, metadata !378, metadata !DIExpression(DW_OP_LLVM_fragment, 384, 128)), !dbg !348
  call void @llvm.dbg.value(metadata i32 %depth.1, metadata !386, metadata !DIExpression()), !dbg !348
  %356 = icmp ne i32 %354, 0
  %357 = icmp ne i32 %355, 0
  %brmerge = or i1 %356, %357
  %cmp25 = icmp sgt i32 %depth.1, 0
  %358 = sext i1 %cmp25 to i32
  %359 = sub i32 0, %358
  %360 = select i1 %brmerge, i32 %359, i32 0
  call void @llvm.dbg.value(metadata i32 %depth.1, metadata !386, metadata !DIExpression()), !dbg !348
  %361 = trunc i32 %360 to i1
  br i1 %361, label %NodeBlock136.while.body_crit_edge, label %while.end, !llvm.loop !490

NodeBlock136.while.body_crit_edge:                ; preds = %NodeBlock136
  br label %while.body

while.end:                                        ; preds = %NodeBlock136
  %best.sroa.17.4.lcssa = phi <4 x float> [ %best.sroa.17.4, %NodeBlock136 ], !dbg !390
  %best.sroa.12.4.lcssa = phi <4 x float> [ %best.sroa.12.4, %NodeBlock136 ], !dbg !390
  %best.sroa.7.4.lcssa = phi <4 x float> [ %best.sroa.7.4, %NodeBlock136 ], !dbg !390
  %best.sroa.0.4.lcssa = phi <4 x float> [ %best.sroa.0.4, %NodeBlock136 ], !dbg !390
  call void @llvm.dbg.value(metadata i32 0, metadata !491, metadata !DIExpression()), !dbg !493
  call void @llvm.dbg.value(metadata i32 0, metadata !491, metadata !DIExpression()), !dbg !493
  %362 = add i32 %mul, %bufferOffset3, !dbg !494
  %363 = inttoptr i32 %362 to <4 x float> addrspace(131075)*, !dbg !496
  store <4 x float> %best.sroa.0.4.lcssa, <4 x float> addrspace(131075)* %363, align 16, !dbg !496
  call void @llvm.dbg.value(metadata i32 1, metadata !491, metadata !DIExpression()), !dbg !493
  call void @llvm.dbg.value(metadata i32 1, metadata !491, metadata !DIExpression()), !dbg !493
  %364 = add i32 %mul, 16, !dbg !494
  %365 = add i32 %364, %bufferOffset3, !dbg !494
  %366 = inttoptr i32 %365 to <4 x float> addrspace(131075)*, !dbg !496
  store <4 x float> %best.sroa.7.4.lcssa, <4 x float> addrspace(131075)* %366, align 16, !dbg !496
  call void @llvm.dbg.value(metadata i32 2, metadata !491, metadata !DIExpression()), !dbg !493
  call void @llvm.dbg.value(metadata i32 2, metadata !491, metadata !DIExpression()), !dbg !493
  %367 = add i32 %mul, 32, !dbg !494
  %368 = add i32 %367, %bufferOffset3, !dbg !494
  %369 = inttoptr i32 %368 to <4 x float> addrspace(131075)*, !dbg !496
  store <4 x float> %best.sroa.12.4.lcssa, <4 x float> addrspace(131075)* %369, align 16, !dbg !496
  call void @llvm.dbg.value(metadata i32 3, metadata !491, metadata !DIExpression()), !dbg !493
  call void @llvm.dbg.value(metadata i32 3, metadata !491, metadata !DIExpression()), !dbg !493
  %370 = add i32 %mul, 48, !dbg !494
  %371 = add i32 %370, %bufferOffset3, !dbg !494
  %372 = inttoptr i32 %371 to <4 x float> addrspace(131075)*, !dbg !496
  store <4 x float> %best.sroa.17.4.lcssa, <4 x float> addrspace(131075)* %372, align 16, !dbg !496
  call void @llvm.dbg.value(metadata i32 4, metadata !491, metadata !DIExpression()), !dbg !493
  call void @llvm.lifetime.end.p0i8(i64 128, i8* nonnull %73), !dbg !497
  ret void, !dbg !497
}

; Function Attrs: nofree nosync nounwind readnone speculatable willreturn
declare void @llvm.dbg.value(metadata, metadata, metadata) #1

; Function Attrs: argmemonly nofree nosync nounwind willreturn
declare void @llvm.lifetime.start.p0i8(i64 immarg, i8* nocapture) #2

; Function Attrs: nofree nosync nounwind readnone speculatable willreturn
declare void @llvm.dbg.declare(metadata, metadata, metadata) #1

; Function Attrs: argmemonly nofree nounwind willreturn
declare void @llvm.memcpy.p0i8.p1i8.i64(i8* noalias nocapture writeonly, i8 addrspace(1)* noalias nocapture readonly, i64, i1 immarg) #3

; Function Attrs: argmemonly nofree nosync nounwind willreturn
declare void @llvm.lifetime.end.p0i8(i64 immarg, i8* nocapture) #2

; Function Attrs: convergent mustprogress nofree nounwind readnone willreturn
declare spir_func float @__builtin_IB_fmin(float noundef, float noundef) local_unnamed_addr #4

; Function Attrs: convergent mustprogress nofree nounwind readnone willreturn
declare spir_func float @__builtin_IB_fmax(float noundef, float noundef) local_unnamed_addr #4

; Function Attrs: nofree nosync nounwind readnone speculatable willreturn
declare float @llvm.fma.f32(float, float, float) #1

; Function Attrs: convergent mustprogress nofree nounwind readnone willreturn
declare spir_func i32 @__builtin_IB_get_group_id(i32 noundef) local_unnamed_addr #4

; Function Attrs: convergent mustprogress nofree nounwind readnone willreturn
declare spir_func i32 @__builtin_IB_get_enqueued_local_size(i32 noundef) local_unnamed_addr #4

; Function Attrs: convergent mustprogress nofree nounwind readnone willreturn
declare spir_func i32 @__builtin_IB_get_local_id_x() local_unnamed_addr #4

; Function Attrs: inaccessiblememonly nofree nosync nounwind willreturn
declare void @llvm.assume(i1 noundef) #5

; Function Attrs: convergent mustprogress nofree nounwind readnone willreturn
declare spir_func i32 @__builtin_IB_get_global_offset(i32 noundef) local_unnamed_addr #4

; Function Attrs: convergent mustprogress nofree nounwind readnone willreturn
declare spir_func i32 @__builtin_IB_get_local_id_y() local_unnamed_addr #4

; Function Attrs: convergent mustprogress nofree nounwind readnone willreturn
declare spir_func i32 @__builtin_IB_get_local_id_z() local_unnamed_addr #4

; Function Attrs: nofree nosync nounwind readnone speculatable willreturn
declare float @llvm.minnum.f32(float, float) #1

; Function Attrs: nofree nosync nounwind readnone speculatable willreturn
declare float @llvm.maxnum.f32(float, float) #1

; Function Desc: 
; Output: 
; Arg 0: none
; Function Attrs: inaccessiblememonly nounwind
declare void @llvm.genx.GenISA.CatchAllDebugLine() #6

; Function Desc: 
; Output: result
; Arg 0: none
; Function Attrs: nounwind readnone
declare i16 @llvm.genx.GenISA.simdLaneId() #7

; Function Desc: 
; Output: result
; Arg 0: none
; Function Attrs: nounwind readnone
declare i32 @llvm.genx.GenISA.simdSize() #7

; Function Desc: returns the hardware thread id that is located at 'PREDEFINED_HW_TID' and this ID should be used only by alloca
; Output: result
; Arg 0: none
; Function Attrs: nounwind readnone
declare i32 @llvm.genx.GenISA.hw.thread.id.alloca.i32() #7

; Function Desc: 
; Output: 
; Output: 
; Arg 0: 
; Function Attrs: nounwind readnone
declare { i32, i32 } @llvm.genx.GenISA.ptr.to.pair.p0i8(i8*) #7

; Function Desc: 
; Output: 
; Output: 
; Arg 0: 
; Arg 1: 
; Arg 2: 
; Arg 3: 
; Function Attrs: nounwind readnone
declare { i32, i32 } @llvm.genx.GenISA.add.pair(i32, i32, i32, i32) #7

; Function Desc: 
; Output: 
; Arg 0: 
; Arg 1: 
; Function Attrs: nounwind readnone
declare i8* @llvm.genx.GenISA.pair.to.ptr.p0i8(i32, i32) #7

; Function Desc: 
; Output: 
; Arg 0: 
; Arg 1: 
; Function Attrs: nounwind readnone
declare i32* @llvm.genx.GenISA.pair.to.ptr.p0i32(i32, i32) #7

attributes #0 = { convergent nounwind }
attributes #1 = { nofree nosync nounwind readnone speculatable willreturn }
attributes #2 = { argmemonly nofree nosync nounwind willreturn }
attributes #3 = { argmemonly nofree nounwind willreturn }
attributes #4 = { convergent mustprogress nofree nounwind readnone willreturn "frame-pointer"="none" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #5 = { inaccessiblememonly nofree nosync nounwind willreturn }
attributes #6 = { inaccessiblememonly nounwind }
attributes #7 = { nounwind readnone }
attributes #8 = { nounwind }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4}
!IGCMetadata = !{!5}
!igc.functions = !{!299}
!opencl.ocl.version = !{!319, !319, !319, !319, !319}
!opencl.spir.version = !{!319, !319, !319, !319, !319}
!llvm.ident = !{!320, !320, !320, !320, !320}
!printf.strings = !{}

!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, producer: "Debian clang version 14.0.6", isOptimized: false, runtimeVersion: 0, emissionKind: FullDebug)
!1 = !DIFile(filename: "bvh_trace.cl", directory: "")
!2 = !{i32 2, !"Dwarf Version", i32 4}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = !{i32 1, !"wchar_size", i32 4}
!5 = !{!"ModuleMD", !6, !7, !66, !171, !201, !217, !234, !244, !246, !247, !258, !259, !260, !261, !265, !266, !267, !268, !269, !270, !271, !272, !273, !274, !275, !276, !278, !282, !283, !284, !285, !286, !287, !288, !134, !289, !292, !294, !297, !298}
!6 = !{!"isPrecise", i1 false}
!7 = !{!"compOpt", !8, !9, !10, !11, !12, !13, !14, !15, !16, !17, !18, !19, !20, !21, !22, !23, !24, !25, !26, !27, !28, !29, !30, !31, !32, !33, !34, !35, !36, !37, !38, !39, !40, !41, !42, !43, !44, !45, !46, !47, !48, !49, !50, !51, !52, !53, !54, !55, !56, !57, !58, !59, !60, !61, !62, !63, !64, !65}
!8 = !{!"DenormsAreZero", i1 false}
!9 = !{!"CorrectlyRoundedDivSqrt", i1 false}
!10 = !{!"OptDisable", i1 false}
!11 = !{!"MadEnable", i1 false}
!12 = !{!"NoSignedZeros", i1 false}
!13 = !{!"NoNaNs", i1 false}
!14 = !{!"FloatRoundingMode", i32 0}
!15 = !{!"FloatCvtIntRoundingMode", i32 3}
!16 = !{!"VISAPreSchedRPThreshold", i32 0}
!17 = !{!"SetLoopUnrollThreshold", i32 0}
!18 = !{!"UnsafeMathOptimizations", i1 false}
!19 = !{!"FiniteMathOnly", i1 false}
!20 = !{!"FastRelaxedMath", i1 false}
!21 = !{!"DashGSpecified", i1 true}
!22 = !{!"FastCompilation", i1 false}
!23 = !{!"UseScratchSpacePrivateMemory", i1 false}
!24 = !{!"RelaxedBuiltins", i1 false}
!25 = !{!"SubgroupIndependentForwardProgressRequired", i1 true}
!26 = !{!"GreaterThan2GBBufferRequired", i1 true}
!27 = !{!"GreaterThan4GBBufferRequired", i1 false}
!28 = !{!"DisableA64WA", i1 false}
!29 = !{!"ForceEnableA64WA", i1 false}
!30 = !{!"PushConstantsEnable", i1 true}
!31 = !{!"HasPositivePointerOffset", i1 false}
!32 = !{!"HasBufferOffsetArg", i1 true}
!33 = !{!"BufferOffsetArgOptional", i1 true}
!34 = !{!"HasSubDWAlignedPtrArg", i1 false}
!35 = !{!"replaceGlobalOffsetsByZero", i1 false}
!36 = !{!"forcePixelShaderSIMDMode", i32 0}
!37 = !{!"pixelShaderDoNotAbortOnSpill", i1 false}
!38 = !{!"UniformWGS", i1 false}
!39 = !{!"disableVertexComponentPacking", i1 false}
!40 = !{!"disablePartialVertexComponentPacking", i1 false}
!41 = !{!"PreferBindlessImages", i1 false}
!42 = !{!"UseBindlessMode", i1 false}
!43 = !{!"UseLegacyBindlessMode", i1 true}
!44 = !{!"disableMathRefactoring", i1 false}
!45 = !{!"atomicBranch", i1 false}
!46 = !{!"ForceInt32DivRemEmu", i1 false}
!47 = !{!"ForceInt32DivRemEmuSP", i1 false}
!48 = !{!"ForceMinSimdSizeForFastestCS", i1 false}
!49 = !{!"EnableFastestLinearScan", i1 false}
!50 = !{!"UseStatelessforPrivateMemory", i1 false}
!51 = !{!"EnableTakeGlobalAddress", i1 false}
!52 = !{!"IsLibraryCompilation", i1 false}
!53 = !{!"FastVISACompile", i1 false}
!54 = !{!"MatchSinCosPi", i1 false}
!55 = !{!"CaptureCompilerStats", i1 false}
!56 = !{!"ExcludeIRFromZEBinary", i1 false}
!57 = !{!"EmitZeBinVISASections", i1 false}
!58 = !{!"allowDisableRematforCS", i1 false}
!59 = !{!"DisableIncSpillCostAllAddrTaken", i1 false}
!60 = !{!"DisableCPSOmaskWA", i1 false}
!61 = !{!"DisableFastestGopt", i1 false}
!62 = !{!"WaForceHalfPromotion", i1 false}
!63 = !{!"DisableConstantCoalescing", i1 false}
!64 = !{!"EnableUndefAlphaOutputAsRed", i1 true}
!65 = !{!"WaEnableALTModeVisaWA", i1 false}
!66 = !{!"FuncMD", !67, !68}
!67 = !{!"FuncMDMap[0]", void (%struct.Node addrspace(1)*, <4 x float> addrspace(1)*, <4 x float> addrspace(1)*, <4 x float> addrspace(1)*, <8 x i32>, <8 x i32>, <3 x i32>, i16, i16, i16, i8*, i32, i32, i32, i32)* @trace}
!68 = !{!"FuncMDValue[0]", !69, !70, !74, !75, !76, !96, !126, !127, !128, !129, !130, !131, !132, !133, !134, !135, !136, !137, !138, !139, !140, !141, !146, !151, !156, !161, !166}
!69 = !{!"localOffsets"}
!70 = !{!"workGroupWalkOrder", !71, !72, !73}
!71 = !{!"dim0", i32 0}
!72 = !{!"dim1", i32 0}
!73 = !{!"dim2", i32 0}
!74 = !{!"funcArgs"}
!75 = !{!"functionType", !"KernelFunction"}
!76 = !{!"rtInfo", !77, !78, !79, !80, !81, !82, !83, !84, !85, !86, !87, !88, !89, !90, !91, !95}
!77 = !{!"callableShaderType", !"NumberOfCallableShaderTypes"}
!78 = !{!"isContinuation", i1 false}
!79 = !{!"hasTraceRayPayload", i1 false}
!80 = !{!"hasHitAttributes", i1 false}
!81 = !{!"hasCallableData", i1 false}
!82 = !{!"ShaderStackSize", i32 0}
!83 = !{!"ShaderHash", i64 0}
!84 = !{!"ShaderName", !""}
!85 = !{!"ParentName", !""}
!86 = !{!"SlotNum", i1* null}
!87 = !{!"NOSSize", i32 0}
!88 = !{!"Entries"}
!89 = !{!"SpillUnions"}
!90 = !{!"CustomHitAttrSizeInBytes", i32 0}
!91 = !{!"Types", !92, !93, !94}
!92 = !{!"FrameStartTys"}
!93 = !{!"ArgumentTys"}
!94 = !{!"FullFrameTys"}
!95 = !{!"Aliases"}
!96 = !{!"resAllocMD", !97, !98, !99, !100, !125}
!97 = !{!"uavsNumType", i32 5}
!98 = !{!"srvsNumType", i32 0}
!99 = !{!"samplersNumType", i32 0}
!100 = !{!"argAllocMDList", !101, !105, !107, !109, !111, !114, !115, !116, !117, !118, !119, !121, !122, !123, !124}
!101 = !{!"argAllocMDListVec[0]", !102, !103, !104}
!102 = !{!"type", i32 1}
!103 = !{!"extensionType", i32 -1}
!104 = !{!"indexType", i32 0}
!105 = !{!"argAllocMDListVec[1]", !102, !103, !106}
!106 = !{!"indexType", i32 1}
!107 = !{!"argAllocMDListVec[2]", !102, !103, !108}
!108 = !{!"indexType", i32 2}
!109 = !{!"argAllocMDListVec[3]", !102, !103, !110}
!110 = !{!"indexType", i32 3}
!111 = !{!"argAllocMDListVec[4]", !112, !103, !113}
!112 = !{!"type", i32 0}
!113 = !{!"indexType", i32 -1}
!114 = !{!"argAllocMDListVec[5]", !112, !103, !113}
!115 = !{!"argAllocMDListVec[6]", !112, !103, !113}
!116 = !{!"argAllocMDListVec[7]", !112, !103, !113}
!117 = !{!"argAllocMDListVec[8]", !112, !103, !113}
!118 = !{!"argAllocMDListVec[9]", !112, !103, !113}
!119 = !{!"argAllocMDListVec[10]", !102, !103, !120}
!120 = !{!"indexType", i32 4}
!121 = !{!"argAllocMDListVec[11]", !112, !103, !113}
!122 = !{!"argAllocMDListVec[12]", !112, !103, !113}
!123 = !{!"argAllocMDListVec[13]", !112, !103, !113}
!124 = !{!"argAllocMDListVec[14]", !112, !103, !113}
!125 = !{!"inlineSamplersMD"}
!126 = !{!"maxByteOffsets"}
!127 = !{!"IsInitializer", i1 false}
!128 = !{!"IsFinalizer", i1 false}
!129 = !{!"CompiledSubGroupsNumber", i32 0}
!130 = !{!"hasInlineVmeSamplers", i1 false}
!131 = !{!"localSize", i32 0}
!132 = !{!"localIDPresent", i1 false}
!133 = !{!"groupIDPresent", i1 false}
!134 = !{!"privateMemoryPerWI", i32 128}
!135 = !{!"globalIDPresent", i1 false}
!136 = !{!"hasSyncRTCalls", i1 false}
!137 = !{!"hasNonKernelArgLoad", i1 false}
!138 = !{!"hasNonKernelArgStore", i1 false}
!139 = !{!"hasNonKernelArgAtomic", i1 false}
!140 = !{!"UserAnnotations"}
!141 = !{!"m_OpenCLArgAddressSpaces", !142, !143, !144, !145}
!142 = !{!"m_OpenCLArgAddressSpacesVec[0]", i32 1}
!143 = !{!"m_OpenCLArgAddressSpacesVec[1]", i32 1}
!144 = !{!"m_OpenCLArgAddressSpacesVec[2]", i32 1}
!145 = !{!"m_OpenCLArgAddressSpacesVec[3]", i32 1}
!146 = !{!"m_OpenCLArgAccessQualifiers", !147, !148, !149, !150}
!147 = !{!"m_OpenCLArgAccessQualifiersVec[0]", !"none"}
!148 = !{!"m_OpenCLArgAccessQualifiersVec[1]", !"none"}
!149 = !{!"m_OpenCLArgAccessQualifiersVec[2]", !"none"}
!150 = !{!"m_OpenCLArgAccessQualifiersVec[3]", !"none"}
!151 = !{!"m_OpenCLArgTypes", !152, !153, !154, !155}
!152 = !{!"m_OpenCLArgTypesVec[0]", !"Node*"}
!153 = !{!"m_OpenCLArgTypesVec[1]", !"float4*"}
!154 = !{!"m_OpenCLArgTypesVec[2]", !"float4*"}
!155 = !{!"m_OpenCLArgTypesVec[3]", !"float4*"}
!156 = !{!"m_OpenCLArgBaseTypes", !157, !158, !159, !160}
!157 = !{!"m_OpenCLArgBaseTypesVec[0]", !"struct Node*"}
!158 = !{!"m_OpenCLArgBaseTypesVec[1]", !"float4*"}
!159 = !{!"m_OpenCLArgBaseTypesVec[2]", !"float4*"}
!160 = !{!"m_OpenCLArgBaseTypesVec[3]", !"float4*"}
!161 = !{!"m_OpenCLArgTypeQualifiers", !162, !163, !164, !165}
!162 = !{!"m_OpenCLArgTypeQualifiersVec[0]", !"const"}
!163 = !{!"m_OpenCLArgTypeQualifiersVec[1]", !"const"}
!164 = !{!"m_OpenCLArgTypeQualifiersVec[2]", !"const"}
!165 = !{!"m_OpenCLArgTypeQualifiersVec[3]", !""}
!166 = !{!"m_OpenCLArgNames", !167, !168, !169, !170}
!167 = !{!"m_OpenCLArgNamesVec[0]", !"nodes"}
!168 = !{!"m_OpenCLArgNamesVec[1]", !"corners"}
!169 = !{!"m_OpenCLArgNamesVec[2]", !"rays"}
!170 = !{!"m_OpenCLArgNamesVec[3]", !"hits"}
!171 = !{!"pushInfo", !172, !173, !174, !177, !178, !179, !180, !181, !182, !183, !184, !197, !198, !199, !200}
!172 = !{!"pushableAddresses"}
!173 = !{!"bindlessPushInfo"}
!174 = !{!"dynamicBufferInfo", !175, !176}
!175 = !{!"firstIndex", i32 0}
!176 = !{!"numOffsets", i32 0}
!177 = !{!"MaxNumberOfPushedBuffers", i32 0}
!178 = !{!"inlineConstantBufferSlot", i32 -1}
!179 = !{!"inlineConstantBufferOffset", i32 -1}
!180 = !{!"inlineConstantBufferGRFOffset", i32 -1}
!181 = !{!"constants"}
!182 = !{!"inputs"}
!183 = !{!"constantReg"}
!184 = !{!"simplePushInfoArr", !185, !194, !195, !196}
!185 = !{!"simplePushInfoArrVec[0]", !186, !187, !188, !189, !190, !191, !192, !193}
!186 = !{!"cbIdx", i32 0}
!187 = !{!"pushableAddressGrfOffset", i32 -1}
!188 = !{!"pushableOffsetGrfOffset", i32 -1}
!189 = !{!"offset", i32 0}
!190 = !{!"size", i32 0}
!191 = !{!"isStateless", i1 false}
!192 = !{!"isBindless", i1 false}
!193 = !{!"simplePushLoads"}
!194 = !{!"simplePushInfoArrVec[1]", !186, !187, !188, !189, !190, !191, !192, !193}
!195 = !{!"simplePushInfoArrVec[2]", !186, !187, !188, !189, !190, !191, !192, !193}
!196 = !{!"simplePushInfoArrVec[3]", !186, !187, !188, !189, !190, !191, !192, !193}
!197 = !{!"simplePushBufferUsed", i32 0}
!198 = !{!"pushAnalysisWIInfos"}
!199 = !{!"inlineRTGlobalPtrOffset", i32 0}
!200 = !{!"rtSyncSurfPtrOffset", i32 0}
!201 = !{!"psInfo", !202, !203, !204, !205, !206, !207, !208, !209, !210, !211, !212, !213, !214, !215, !216}
!202 = !{!"BlendStateDisabledMask", i8 0}
!203 = !{!"SkipSrc0Alpha", i1 false}
!204 = !{!"DualSourceBlendingDisabled", i1 false}
!205 = !{!"ForceEnableSimd32", i1 false}
!206 = !{!"outputDepth", i1 false}
!207 = !{!"outputStencil", i1 false}
!208 = !{!"outputMask", i1 false}
!209 = !{!"blendToFillEnabled", i1 false}
!210 = !{!"forceEarlyZ", i1 false}
!211 = !{!"hasVersionedLoop", i1 false}
!212 = !{!"forceSingleSourceRTWAfterDualSourceRTW", i1 false}
!213 = !{!"NumSamples", i8 0}
!214 = !{!"blendOptimizationMode"}
!215 = !{!"colorOutputMask"}
!216 = !{!"WaDisableVRS", i1 false}
!217 = !{!"csInfo", !218, !219, !220, !221, !222, !16, !17, !223, !224, !225, !226, !227, !228, !229, !230, !231, !232, !45, !233}
!218 = !{!"maxWorkGroupSize", i32 0}
!219 = !{!"waveSize", i32 0}
!220 = !{!"ComputeShaderSecondCompile"}
!221 = !{!"forcedSIMDSize", i8 0}
!222 = !{!"forceTotalGRFNum", i32 0}
!223 = !{!"allowLowerSimd", i1 false}
!224 = !{!"forcedVISAPreRAScheduler", i1 false}
!225 = !{!"disableLocalIdOrderOptimizations", i1 false}
!226 = !{!"disableDispatchAlongY", i1 false}
!227 = !{!"neededThreadIdLayout", i1* null}
!228 = !{!"forceTileYWalk", i1 false}
!229 = !{!"tileTGWidth_X", i32 0}
!230 = !{!"tileTGWidth_Y", i32 0}
!231 = !{!"maxTileTGDispatch_X", i32 0}
!232 = !{!"maxTileTGDispatch_Y", i32 0}
!233 = !{!"ResForHfPacking"}
!234 = !{!"msInfo", !235, !236, !237, !238, !239, !240, !241, !242, !243}
!235 = !{!"PrimitiveTopology", i32 3}
!236 = !{!"MaxNumOfPrimitives", i32 0}
!237 = !{!"MaxNumOfVertices", i32 0}
!238 = !{!"MaxNumOfPerPrimitiveOutputs", i32 0}
!239 = !{!"MaxNumOfPerVertexOutputs", i32 0}
!240 = !{!"WorkGroupSize", i32 0}
!241 = !{!"WorkGroupMemorySizeInBytes", i32 0}
!242 = !{!"IndexFormat", i32 6}
!243 = !{!"SubgroupSize", i32 0}
!244 = !{!"taskInfo", !245, !240, !241, !243}
!245 = !{!"MaxNumOfOutputs", i32 0}
!246 = !{!"NBarrierCnt", i32 0}
!247 = !{!"rtInfo", !248, !249, !250, !251, !252, !253, !254, !255, !256, !257}
!248 = !{!"RayQueryAllocSizeInBytes", i32 0}
!249 = !{!"NumContinuations", i32 0}
!250 = !{!"RTAsyncStackAddrspace", i32 -1}
!251 = !{!"RTAsyncStackSurfaceStateOffset", i1* null}
!252 = !{!"SWHotZoneAddrspace", i32 -1}
!253 = !{!"SWHotZoneSurfaceStateOffset", i1* null}
!254 = !{!"SWStackAddrspace", i32 -1}
!255 = !{!"SWStackSurfaceStateOffset", i1* null}
!256 = !{!"RTSyncStackAddrspace", i32 -1}
!257 = !{!"RTSyncStackSurfaceStateOffset", i1* null}
!258 = !{!"CurUniqueIndirectIdx", i32 0}
!259 = !{!"inlineDynTextures"}
!260 = !{!"inlineResInfoData"}
!261 = !{!"immConstant", !262, !263, !264}
!262 = !{!"data"}
!263 = !{!"sizes"}
!264 = !{!"zeroIdxs"}
!265 = !{!"inlineConstantBuffers"}
!266 = !{!"inlineGlobalBuffers"}
!267 = !{!"GlobalPointerProgramBinaryInfos"}
!268 = !{!"ConstantPointerProgramBinaryInfos"}
!269 = !{!"GlobalBufferAddressRelocInfo"}
!270 = !{!"ConstantBufferAddressRelocInfo"}
!271 = !{!"forceLscCacheList"}
!272 = !{!"SrvMap"}
!273 = !{!"RasterizerOrderedByteAddressBuffer"}
!274 = !{!"MinNOSPushConstantSize", i32 2}
!275 = !{!"inlineProgramScopeOffsets"}
!276 = !{!"shaderData", !277}
!277 = !{!"numReplicas", i32 0}
!278 = !{!"URBInfo", !279, !280, !281}
!279 = !{!"has64BVertexHeaderInput", i1 false}
!280 = !{!"has64BVertexHeaderOutput", i1 false}
!281 = !{!"hasVertexHeader", i1 true}
!282 = !{!"UseBindlessImage", i1 false}
!283 = !{!"enableRangeReduce", i1 false}
!284 = !{!"allowMatchMadOptimizationforVS", i1 false}
!285 = !{!"disableMemOptforNegativeOffsetLoads", i1 false}
!286 = !{!"enableThreeWayLoadSpiltOpt", i1 false}
!287 = !{!"statefulResourcesNotAliased", i1 false}
!288 = !{!"disableMixMode", i1 false}
!289 = !{!"PrivateMemoryPerFG", !290, !291}
!290 = !{!"PrivateMemoryPerFGMap[0]", void (%struct.Node addrspace(1)*, <4 x float> addrspace(1)*, <4 x float> addrspace(1)*, <4 x float> addrspace(1)*, <8 x i32>, <8 x i32>, <3 x i32>, i16, i16, i16, i8*, i32, i32, i32, i32)* @trace}
!291 = !{!"PrivateMemoryPerFGValue[0]", i32 128}
!292 = !{!"capabilities", !293}
!293 = !{!"globalVariableDecorationsINTEL", i1 false}
!294 = !{!"m_ShaderResourceViewMcsMask", !295, !296}
!295 = !{!"m_ShaderResourceViewMcsMaskVec[0]", i64 0}
!296 = !{!"m_ShaderResourceViewMcsMaskVec[1]", i64 0}
!297 = !{!"computedDepthMode", i32 0}
!298 = !{!"isHDCFastClearShader", i1 false}
!299 = !{void (%struct.Node addrspace(1)*, <4 x float> addrspace(1)*, <4 x float> addrspace(1)*, <4 x float> addrspace(1)*, <8 x i32>, <8 x i32>, <3 x i32>, i16, i16, i16, i8*, i32, i32, i32, i32)* @trace, !300}
!300 = !{!301, !302, !318}
!301 = !{!"function_type", i32 0}
!302 = !{!"implicit_arg_desc", !303, !304, !305, !306, !307, !308, !309, !310, !312, !314, !316}
!303 = !{i32 0}
!304 = !{i32 1}
!305 = !{i32 6}
!306 = !{i32 7}
!307 = !{i32 8}
!308 = !{i32 9}
!309 = !{i32 12}
!310 = !{i32 14, !311}
!311 = !{!"explicit_arg_num", i32 0}
!312 = !{i32 14, !313}
!313 = !{!"explicit_arg_num", i32 1}
!314 = !{i32 14, !315}
!315 = !{!"explicit_arg_num", i32 2}
!316 = !{i32 14, !317}
!317 = !{!"explicit_arg_num", i32 3}
!318 = !{!"sub_group_size", i32 16}
!319 = !{i32 2, i32 0}
!320 = !{!"Debian clang version 14.0.6"}
!321 = distinct !DISubprogram(name: "trace", scope: null, file: !1, line: 9, type: !322, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, templateParams: !345, retainedNodes: !345)
!322 = !DISubroutineType(types: !323)
!323 = !{null, !324, !342, !342, !344}
!324 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !325, size: 64)
!325 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !326)
!326 = !DIDerivedType(tag: DW_TAG_typedef, name: "Node", file: !1, baseType: !327)
!327 = !DICompositeType(tag: DW_TAG_structure_type, file: !1, line: 6, size: 384, elements: !328)
!328 = !{!329, !336, !337, !339, !340, !341}
!329 = !DIDerivedType(tag: DW_TAG_member, name: "lo", scope: !327, file: !1, line: 6, baseType: !330, size: 128, flags: DIFlagPublic)
!330 = !DIDerivedType(tag: DW_TAG_typedef, name: "float4", file: !331, baseType: !332)
!331 = !DIFile(filename: "opencl-c-base.h", directory: "")
!332 = !DICompositeType(tag: DW_TAG_array_type, baseType: !333, size: 128, flags: DIFlagVector, elements: !334)
!333 = !DIBasicType(name: "float", size: 32, encoding: DW_ATE_float)
!334 = !{!335}
!335 = !DISubrange(count: 4, lowerBound: 0)
!336 = !DIDerivedType(tag: DW_TAG_member, name: "hi", scope: !327, file: !1, line: 6, baseType: !330, size: 128, offset: 128, flags: DIFlagPublic)
!337 = !DIDerivedType(tag: DW_TAG_member, name: "left", scope: !327, file: !1, line: 6, baseType: !338, size: 32, offset: 256, flags: DIFlagPublic)
!338 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!339 = !DIDerivedType(tag: DW_TAG_member, name: "right", scope: !327, file: !1, line: 6, baseType: !338, size: 32, offset: 288, flags: DIFlagPublic)
!340 = !DIDerivedType(tag: DW_TAG_member, name: "first", scope: !327, file: !1, line: 6, baseType: !338, size: 32, offset: 320, flags: DIFlagPublic)
!341 = !DIDerivedType(tag: DW_TAG_member, name: "count", scope: !327, file: !1, line: 6, baseType: !338, size: 32, offset: 352, flags: DIFlagPublic)
!342 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !343, size: 64)
!343 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !330)
!344 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !330, size: 64)
!345 = !{}
!346 = !DILocation(line: 9, scope: !321)
!347 = !DILocalVariable(name: "nodes", arg: 1, scope: !321, file: !1, line: 9, type: !324)
!348 = !DILocation(line: 0, scope: !321)
!349 = !DILocalVariable(name: "corners", arg: 2, scope: !321, file: !1, line: 9, type: !342)
!350 = !DILocalVariable(name: "rays", arg: 3, scope: !321, file: !1, line: 10, type: !342)
!351 = !DILocalVariable(name: "hits", arg: 4, scope: !321, file: !1, line: 10, type: !344)
!352 = !DILocation(line: 12, column: 14, scope: !321)
!353 = !DILocation(line: 12, column: 31, scope: !321)
!354 = !DILocalVariable(name: "id", scope: !321, file: !1, line: 12, type: !338)
!355 = !DILocalVariable(name: "r", scope: !356, file: !1, line: 16, type: !338)
!356 = distinct !DILexicalBlock(scope: !321, file: !1, line: 16, column: 5)
!357 = !DILocation(line: 0, scope: !356)
!358 = !DILocation(line: 17, column: 26, scope: !359)
!359 = distinct !DILexicalBlock(scope: !360, file: !1, line: 16, column: 36)
!360 = distinct !DILexicalBlock(scope: !356, file: !1, line: 16, column: 5)
!361 = !DILocation(line: 17, column: 19, scope: !359)
!362 = !DILocation(line: 30, column: 39, scope: !363)
!363 = distinct !DILexicalBlock(scope: !364, file: !1, line: 29, column: 40)
!364 = distinct !DILexicalBlock(scope: !365, file: !1, line: 29, column: 9)
!365 = distinct !DILexicalBlock(scope: !366, file: !1, line: 29, column: 9)
!366 = distinct !DILexicalBlock(scope: !321, file: !1, line: 25, column: 23)
!367 = !DILocalVariable(name: "from", scope: !321, file: !1, line: 13, type: !368)
!368 = !DICompositeType(tag: DW_TAG_array_type, baseType: !369, size: 384, elements: !334)
!369 = !DIDerivedType(tag: DW_TAG_typedef, name: "float3", file: !331, baseType: !370)
!370 = !DICompositeType(tag: DW_TAG_array_type, baseType: !333, size: 96, flags: DIFlagVector, elements: !371)
!371 = !{!372}
!372 = !DISubrange(count: 3, lowerBound: 0)
!373 = !DILocation(line: 18, column: 18, scope: !359)
!374 = !DILocalVariable(name: "dir", scope: !321, file: !1, line: 13, type: !368)
!375 = !DILocation(line: 19, column: 18, scope: !359)
!376 = !{float 2.500000e+00}
!377 = !DILocalVariable(name: "inv", scope: !321, file: !1, line: 13, type: !368)
!378 = !DILocalVariable(name: "best", scope: !321, file: !1, line: 14, type: !379)
!379 = !DICompositeType(tag: DW_TAG_array_type, baseType: !330, size: 512, elements: !334)
!380 = !DILocation(line: 23, column: 5, scope: !321)
!381 = !DILocalVariable(name: "stack", scope: !321, file: !1, line: 23, type: !382)
!382 = !DICompositeType(tag: DW_TAG_array_type, baseType: !338, size: 1024, elements: !383)
!383 = !{!384}
!384 = !DISubrange(count: 32, lowerBound: 0)
!385 = !DILocation(line: 23, column: 9, scope: !321)
!386 = !DILocalVariable(name: "depth", scope: !321, file: !1, line: 23, type: !338)
!387 = !DILocation(line: 24, column: 5, scope: !321)
!388 = !DILocation(line: 24, column: 14, scope: !321)
!389 = !DILocation(line: 25, column: 5, scope: !321)
!390 = !DILocation(line: 20, column: 17, scope: !359)
!391 = !DILocation(line: 26, column: 33, scope: !366)
!392 = !DILocation(line: 26, column: 27, scope: !366)
!393 = !DILocation(line: 26, column: 21, scope: !366)
!394 = !DILocalVariable(name: "node", scope: !366, file: !1, line: 26, type: !326)
!395 = !DILocation(line: 0, scope: !366)
!396 = !DILocalVariable(name: "wanted", scope: !366, file: !1, line: 27, type: !397)
!397 = !DIBasicType(name: "bool", size: 8, encoding: DW_ATE_boolean)
!398 = !DILocalVariable(name: "r", scope: !365, file: !1, line: 29, type: !338)
!399 = !DILocation(line: 0, scope: !365)
!400 = !DILocation(line: 30, column: 37, scope: !363)
!401 = !DILocation(line: 30, column: 48, scope: !363)
!402 = !DILocalVariable(name: "a", scope: !363, file: !1, line: 30, type: !369)
!403 = !DILocation(line: 0, scope: !363)
!404 = !DILocation(line: 30, column: 75, scope: !363)
!405 = !DILocation(line: 30, column: 86, scope: !363)
!406 = !DILocalVariable(name: "b", scope: !363, file: !1, line: 30, type: !369)
!407 = !DILocation(line: 31, column: 27, scope: !363)
!408 = !DILocalVariable(name: "near", scope: !363, file: !1, line: 31, type: !369)
!409 = !DILocation(line: 31, column: 45, scope: !363)
!410 = !DILocalVariable(name: "far", scope: !363, file: !1, line: 31, type: !369)
!411 = !DILocation(line: 32, column: 32, scope: !363)
!412 = !DILocation(line: 32, column: 27, scope: !363)
!413 = !DILocalVariable(name: "enter", scope: !363, file: !1, line: 32, type: !333)
!414 = !DILocation(line: 33, column: 37, scope: !363)
!415 = !DILocation(line: 33, column: 32, scope: !363)
!416 = !DILocation(line: 33, column: 64, scope: !363)
!417 = !DILocation(line: 33, column: 29, scope: !363)
!418 = !DILocation(line: 33, column: 20, scope: !363)
!419 = !DILocation(line: 35, column: 13, scope: !366)
!420 = !DILocation(line: 37, column: 24, scope: !421)
!421 = distinct !DILexicalBlock(scope: !366, file: !1, line: 37, column: 13)
!422 = !DILocation(line: 37, column: 13, scope: !366)
!423 = !DILocalVariable(name: "t", scope: !424, file: !1, line: 44, type: !338)
!424 = distinct !DILexicalBlock(scope: !366, file: !1, line: 44, column: 9)
!425 = !DILocation(line: 0, scope: !424)
!426 = !DILocation(line: 44, column: 36, scope: !427)
!427 = distinct !DILexicalBlock(scope: !424, file: !1, line: 44, column: 9)
!428 = !DILocation(line: 44, column: 9, scope: !424)
!429 = !DILocation(line: 44, column: 49, scope: !427)
!430 = !DILocation(line: 45, column: 24, scope: !431)
!431 = distinct !DILexicalBlock(scope: !427, file: !1, line: 44, column: 68)
!432 = !DILocalVariable(name: "p", scope: !431, file: !1, line: 45, type: !369)
!433 = !DILocation(line: 0, scope: !431)
!434 = !DILocation(line: 46, column: 25, scope: !431)
!435 = !DILocation(line: 46, column: 48, scope: !431)
!436 = !DILocalVariable(name: "e1", scope: !431, file: !1, line: 46, type: !369)
!437 = !DILocation(line: 46, column: 58, scope: !431)
!438 = !DILocation(line: 46, column: 81, scope: !431)
!439 = !DILocalVariable(name: "e2", scope: !431, file: !1, line: 46, type: !369)
!440 = !DILocalVariable(name: "r", scope: !441, file: !1, line: 48, type: !338)
!441 = distinct !DILexicalBlock(scope: !431, file: !1, line: 48, column: 13)
!442 = !DILocation(line: 0, scope: !441)
!443 = !DILocation(line: 49, column: 28, scope: !444)
!444 = distinct !DILexicalBlock(scope: !445, file: !1, line: 48, column: 44)
!445 = distinct !DILexicalBlock(scope: !441, file: !1, line: 48, column: 13)
!446 = !DILocalVariable(name: "h", scope: !444, file: !1, line: 49, type: !369)
!447 = !DILocation(line: 0, scope: !444)
!448 = !DILocalVariable(name: "s", scope: !444, file: !1, line: 49, type: !369)
!449 = !DILocation(line: 50, column: 29, scope: !444)
!450 = !DILocalVariable(name: "det", scope: !444, file: !1, line: 50, type: !333)
!451 = !DILocation(line: 51, column: 21, scope: !452)
!452 = distinct !DILexicalBlock(scope: !444, file: !1, line: 51, column: 21)
!453 = !DILocation(line: 51, column: 31, scope: !452)
!454 = !DILocation(line: 51, column: 21, scope: !444)
!455 = !DILocation(line: 49, column: 59, scope: !444)
!456 = !DILocation(line: 53, column: 31, scope: !444)
!457 = !DILocalVariable(name: "scale", scope: !444, file: !1, line: 53, type: !333)
!458 = !DILocation(line: 53, column: 54, scope: !444)
!459 = !DILocation(line: 53, column: 64, scope: !444)
!460 = !DILocalVariable(name: "u", scope: !444, file: !1, line: 53, type: !333)
!461 = !DILocation(line: 54, column: 23, scope: !462)
!462 = distinct !DILexicalBlock(scope: !444, file: !1, line: 54, column: 21)
!463 = !DILocation(line: 54, column: 30, scope: !462)
!464 = !DILocation(line: 56, column: 28, scope: !444)
!465 = !DILocalVariable(name: "q", scope: !444, file: !1, line: 56, type: !369)
!466 = !DILocation(line: 57, column: 27, scope: !444)
!467 = !DILocation(line: 57, column: 42, scope: !444)
!468 = !DILocalVariable(name: "v", scope: !444, file: !1, line: 57, type: !333)
!469 = !DILocation(line: 57, column: 57, scope: !444)
!470 = !DILocation(line: 57, column: 68, scope: !444)
!471 = !DILocalVariable(name: "far", scope: !444, file: !1, line: 57, type: !333)
!472 = !DILocation(line: 58, column: 31, scope: !473)
!473 = distinct !DILexicalBlock(scope: !444, file: !1, line: 58, column: 21)
!474 = !DILocation(line: 58, column: 23, scope: !473)
!475 = !DILocation(line: 59, column: 51, scope: !473)
!476 = !DILocation(line: 59, column: 39, scope: !473)
!477 = !DILocation(line: 59, column: 21, scope: !473)
!478 = !DILocation(line: 44, column: 64, scope: !427)
!479 = distinct !{!479, !480}
!480 = !{!"llvm.loop.unroll.disable"}
!481 = !DILocation(line: 38, column: 23, scope: !482)
!482 = distinct !DILexicalBlock(scope: !483, file: !1, line: 38, column: 17)
!483 = distinct !DILexicalBlock(scope: !421, file: !1, line: 37, column: 30)
!484 = !DILocation(line: 38, column: 17, scope: !483)
!485 = !DILocation(line: 40, column: 28, scope: !483)
!486 = !DILocation(line: 41, column: 24, scope: !483)
!487 = !DILocation(line: 41, column: 13, scope: !483)
!488 = !DILocation(line: 41, column: 28, scope: !483)
!489 = !DILocation(line: 42, column: 13, scope: !483)
!490 = distinct !{!490, !480}
!491 = !DILocalVariable(name: "r", scope: !492, file: !1, line: 65, type: !338)
!492 = distinct !DILexicalBlock(scope: !321, file: !1, line: 65, column: 5)
!493 = !DILocation(line: 0, scope: !492)
!494 = !DILocation(line: 66, column: 9, scope: !495)
!495 = distinct !DILexicalBlock(scope: !492, file: !1, line: 65, column: 5)
!496 = !DILocation(line: 66, column: 22, scope: !495)
!497 = !DILocation(line: 67, column: 1, scope: !321)
