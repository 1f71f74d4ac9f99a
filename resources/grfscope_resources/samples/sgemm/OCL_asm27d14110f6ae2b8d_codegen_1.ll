; ------------------------------------------------
; OCL_asm27d14110f6ae2b8d_codegen_1.ll
; ------------------------------------------------
target datalayout = "e-p:64:64:64-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-f32:32:32-f64:64:64-v16:16:16-v24:32:32-v32:32:32-v48:64:64-v64:64:64-v96:128:128-v128:128:128-v192:256:256-v256:256:256-v512:512:512-v1024:1024:1024-n8:16:32-p131072:32:32:32-p131073:32:32:32-p131074:32:32:32"
target triple = "spir64-unknown-unknown"

@__MadEnable = local_unnamed_addr addrspace(2) constant i32 1, align 4

; Function Attrs: convergent nounwind
define spir_kernel void @sgemm(float addrspace(1)* %a, float addrspace(1)* %b, float addrspace(1)* %c, i32 %n, i32 %k, float %alpha, <8 x i32> %r0, <8 x i32> %payloadHeader, <3 x i32> %enqueuedLocalSize, i16 %localIdX, i16 %localIdY, i16 %localIdZ, i8* %privateBase, i32 %bufferOffset, i32 %bufferOffset1, i32 %bufferOffset2) #0 !dbg !331 {
entry:
  call void @llvm.genx.GenISA.CatchAllDebugLine(), !dbg !340
  %0 = extractelement <8 x i32> %payloadHeader, i32 0
  %1 = extractelement <8 x i32> %payloadHeader, i32 1
  %2 = extractelement <3 x i32> %enqueuedLocalSize, i32 0
  %3 = extractelement <3 x i32> %enqueuedLocalSize, i32 1
  %4 = extractelement <8 x i32> %r0, i32 1
  %5 = extractelement <8 x i32> %r0, i32 6
  call void @llvm.dbg.value(metadata float addrspace(1)* %a, metadata !341, metadata !DIExpression()), !dbg !342
  call void @llvm.dbg.value(metadata float addrspace(1)* %b, metadata !343, metadata !DIExpression()), !dbg !342
  call void @llvm.dbg.value(metadata float addrspace(1)* %c, metadata !344, metadata !DIExpression()), !dbg !342
  call void @llvm.dbg.value(metadata i32 %n, metadata !345, metadata !DIExpression()), !dbg !342
  call void @llvm.dbg.value(metadata i32 %k, metadata !346, metadata !DIExpression()), !dbg !342
  call void @llvm.dbg.value(metadata float %alpha, metadata !347, metadata !DIExpression()), !dbg !342
  %mul.i7.i.i = mul i32 %3, %5, !dbg !348
  %localIdY10 = zext i16 %localIdY to i32, !dbg !348
  %add.i9.i.i = add i32 %mul.i7.i.i, %localIdY10, !dbg !348
  %add4.i11.i.i = add i32 %add.i9.i.i, %1, !dbg !348
  %mul = shl i32 %add4.i11.i.i, 3, !dbg !349
  %.hoist482 = add i32 %mul, 1, !dbg !350
  %.hoist481 = add i32 %mul, 2, !dbg !350
  %.hoist480 = add i32 %mul, 3, !dbg !350
  %.hoist479 = add i32 %mul, 4, !dbg !350
  %.hoist478 = add i32 %mul, 5, !dbg !350
  %.hoist477 = add i32 %mul, 6, !dbg !350
  %.hoist = add i32 %mul, 7, !dbg !350
  call void @llvm.dbg.value(metadata i32 %mul, metadata !356, metadata !DIExpression()), !dbg !342
  %mul.i.i.i8 = mul i32 %2, %4, !dbg !357
  %localIdX24 = zext i16 %localIdX to i32, !dbg !357
  %add.i.i.i11 = add i32 %mul.i.i.i8, %localIdX24, !dbg !357
  %add4.i.i.i13 = add i32 %add.i.i.i11, %0, !dbg !357
  %mul2 = shl i32 %add4.i.i.i13, 3, !dbg !358
  call void @llvm.dbg.value(metadata i32 %mul2, metadata !359, metadata !DIExpression()), !dbg !342
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 0, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 32, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 64, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 96, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 128, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 160, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 192, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 224, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 256, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 288, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 320, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 352, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 384, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 416, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 448, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 480, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 512, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 544, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 576, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 608, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 640, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 672, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 704, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 736, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 768, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 800, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 832, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 864, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 896, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 928, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 960, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 992, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 1024, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 1056, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 1088, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 1120, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 1152, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 1184, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 1216, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 1248, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 1280, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 1312, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 1344, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 1376, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 1408, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 1440, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 1472, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 1504, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 1536, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 1568, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 1600, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 1632, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 1664, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 1696, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 1728, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 1760, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 1792, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 1824, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 1856, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 1888, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 1920, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 1952, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 1984, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float 0.000000e+00, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 2016, 32)), !dbg !342
  call void @llvm.dbg.value(metadata i32 0, metadata !364, metadata !DIExpression()), !dbg !366
  %cmp62 = icmp sgt i32 %k, 0, !dbg !367
  br i1 %cmp62, label %for.cond5.preheader.preheader, label %entry.for.cond34.preheader_crit_edge, !dbg !369

for.cond5.preheader.preheader:                    ; preds = %entry
  br label %for.cond5.preheader, !dbg !369

for.cond5.preheader:                              ; preds = %for.cond5.preheader.for.cond5.preheader_crit_edge, %for.cond5.preheader.preheader
  %acc.sroa.0.0 = phi float [ %add.i, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0.000000e+00, %for.cond5.preheader.preheader ], !dbg !342
  %acc.sroa.6.0 = phi float [ %add.i.1, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0.000000e+00, %for.cond5.preheader.preheader ], !dbg !342
  %acc.sroa.9.0 = phi float [ %add.i.2, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0.000000e+00, %for.cond5.preheader.preheader ], !dbg !342
  %acc.sroa.12.0 = phi float [ %add.i.3, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0.000000e+00, %for.cond5.preheader.preheader ], !dbg !342
  %acc.sroa.15.0 = phi float [ %add.i.4, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0.000000e+00, %for.cond5.preheader.preheader ], !dbg !342
  %acc.sroa.18.0 = phi float [ %add.i.5, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0.000000e+00, %for.cond5.preheader.preheader ], !dbg !342
  %acc.sroa.21.0 = phi float [ %add.i.6, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0.000000e+00, %for.cond5.preheader.preheader ], !dbg !342
  %acc.sroa.24.0 = phi float [ %add.i.7, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0.000000e+00, %for.cond5.preheader.preheader ], !dbg !342
  %acc.sroa.27.0 = phi float [ %add.i.1123, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0.000000e+00, %for.cond5.preheader.preheader ], !dbg !342
  %acc.sroa.30.0 = phi float [ %add.i.1.1, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0.000000e+00, %for.cond5.preheader.preheader ], !dbg !342
  %acc.sroa.33.0 = phi float [ %add.i.2.1, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0.000000e+00, %for.cond5.preheader.preheader ], !dbg !342
  %acc.sroa.36.0 = phi float [ %add.i.3.1, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0.000000e+00, %for.cond5.preheader.preheader ], !dbg !342
  %acc.sroa.39.0 = phi float [ %add.i.4.1, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0.000000e+00, %for.cond5.preheader.preheader ], !dbg !342
  %acc.sroa.42.0 = phi float [ %add.i.5.1, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0.000000e+00, %for.cond5.preheader.preheader ], !dbg !342
  %acc.sroa.45.0 = phi float [ %add.i.6.1, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0.000000e+00, %for.cond5.preheader.preheader ], !dbg !342
  %acc.sroa.48.0 = phi float [ %add.i.7.1, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0.000000e+00, %for.cond5.preheader.preheader ], !dbg !342
  %acc.sroa.51.0 = phi float [ %add.i.2127, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0.000000e+00, %for.cond5.preheader.preheader ], !dbg !342
  %acc.sroa.54.0 = phi float [ %add.i.1.2, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0.000000e+00, %for.cond5.preheader.preheader ], !dbg !342
  %acc.sroa.57.0 = phi float [ %add.i.2.2, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0.000000e+00, %for.cond5.preheader.preheader ], !dbg !342
  %acc.sroa.60.0 = phi float [ %add.i.3.2, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0.000000e+00, %for.cond5.preheader.preheader ], !dbg !342
  %acc.sroa.63.0 = phi float [ %add.i.4.2, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0.000000e+00, %for.cond5.preheader.preheader ], !dbg !342
  %acc.sroa.66.0 = phi float [ %add.i.5.2, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0.000000e+00, %for.cond5.preheader.preheader ], !dbg !342
  %acc.sroa.69.0 = phi float [ %add.i.6.2, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0.000000e+00, %for.cond5.preheader.preheader ], !dbg !342
  %acc.sroa.72.0 = phi float [ %add.i.7.2, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0.000000e+00, %for.cond5.preheader.preheader ], !dbg !342
  %acc.sroa.75.0 = phi float [ %add.i.3131, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0.000000e+00, %for.cond5.preheader.preheader ], !dbg !342
  %acc.sroa.78.0 = phi float [ %add.i.1.3, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0.000000e+00, %for.cond5.preheader.preheader ], !dbg !342
  %acc.sroa.81.0 = phi float [ %add.i.2.3, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0.000000e+00, %for.cond5.preheader.preheader ], !dbg !342
  %acc.sroa.84.0 = phi float [ %add.i.3.3, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0.000000e+00, %for.cond5.preheader.preheader ], !dbg !342
  %acc.sroa.87.0 = phi float [ %add.i.4.3, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0.000000e+00, %for.cond5.preheader.preheader ], !dbg !342
  %acc.sroa.90.0 = phi float [ %add.i.5.3, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0.000000e+00, %for.cond5.preheader.preheader ], !dbg !342
  %acc.sroa.93.0 = phi float [ %add.i.6.3, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0.000000e+00, %for.cond5.preheader.preheader ], !dbg !342
  %acc.sroa.96.0 = phi float [ %add.i.7.3, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0.000000e+00, %for.cond5.preheader.preheader ], !dbg !342
  %acc.sroa.99.0 = phi float [ %add.i.4135, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0.000000e+00, %for.cond5.preheader.preheader ], !dbg !342
  %acc.sroa.102.0 = phi float [ %add.i.1.4, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0.000000e+00, %for.cond5.preheader.preheader ], !dbg !342
  %acc.sroa.105.0 = phi float [ %add.i.2.4, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0.000000e+00, %for.cond5.preheader.preheader ], !dbg !342
  %acc.sroa.108.0 = phi float [ %add.i.3.4, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0.000000e+00, %for.cond5.preheader.preheader ], !dbg !342
  %acc.sroa.111.0 = phi float [ %add.i.4.4, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0.000000e+00, %for.cond5.preheader.preheader ], !dbg !342
  %acc.sroa.114.0 = phi float [ %add.i.5.4, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0.000000e+00, %for.cond5.preheader.preheader ], !dbg !342
  %acc.sroa.117.0 = phi float [ %add.i.6.4, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0.000000e+00, %for.cond5.preheader.preheader ], !dbg !342
  %acc.sroa.120.0 = phi float [ %add.i.7.4, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0.000000e+00, %for.cond5.preheader.preheader ], !dbg !342
  %acc.sroa.123.0 = phi float [ %add.i.5139, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0.000000e+00, %for.cond5.preheader.preheader ], !dbg !342
  %acc.sroa.126.0 = phi float [ %add.i.1.5, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0.000000e+00, %for.cond5.preheader.preheader ], !dbg !342
  %acc.sroa.129.0 = phi float [ %add.i.2.5, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0.000000e+00, %for.cond5.preheader.preheader ], !dbg !342
  %acc.sroa.132.0 = phi float [ %add.i.3.5, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0.000000e+00, %for.cond5.preheader.preheader ], !dbg !342
  %acc.sroa.135.0 = phi float [ %add.i.4.5, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0.000000e+00, %for.cond5.preheader.preheader ], !dbg !342
  %acc.sroa.138.0 = phi float [ %add.i.5.5, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0.000000e+00, %for.cond5.preheader.preheader ], !dbg !342
  %acc.sroa.141.0 = phi float [ %add.i.6.5, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0.000000e+00, %for.cond5.preheader.preheader ], !dbg !342
  %acc.sroa.144.0 = phi float [ %add.i.7.5, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0.000000e+00, %for.cond5.preheader.preheader ], !dbg !342
  %acc.sroa.147.0 = phi float [ %add.i.6143, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0.000000e+00, %for.cond5.preheader.preheader ], !dbg !342
  %acc.sroa.150.0 = phi float [ %add.i.1.6, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0.000000e+00, %for.cond5.preheader.preheader ], !dbg !342
  %acc.sroa.153.0 = phi float [ %add.i.2.6, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0.000000e+00, %for.cond5.preheader.preheader ], !dbg !342
  %acc.sroa.156.0 = phi float [ %add.i.3.6, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0.000000e+00, %for.cond5.preheader.preheader ], !dbg !342
  %acc.sroa.159.0 = phi float [ %add.i.4.6, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0.000000e+00, %for.cond5.preheader.preheader ], !dbg !342
  %acc.sroa.162.0 = phi float [ %add.i.5.6, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0.000000e+00, %for.cond5.preheader.preheader ], !dbg !342
  %acc.sroa.165.0 = phi float [ %add.i.6.6, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0.000000e+00, %for.cond5.preheader.preheader ], !dbg !342
  %acc.sroa.168.0 = phi float [ %add.i.7.6, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0.000000e+00, %for.cond5.preheader.preheader ], !dbg !342
  %acc.sroa.171.0 = phi float [ %add.i.7147, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0.000000e+00, %for.cond5.preheader.preheader ], !dbg !342
  %acc.sroa.174.0 = phi float [ %add.i.1.7, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0.000000e+00, %for.cond5.preheader.preheader ], !dbg !342
  %acc.sroa.177.0 = phi float [ %add.i.2.7, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0.000000e+00, %for.cond5.preheader.preheader ], !dbg !342
  %acc.sroa.180.0 = phi float [ %add.i.3.7, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0.000000e+00, %for.cond5.preheader.preheader ], !dbg !342
  %acc.sroa.183.0 = phi float [ %add.i.4.7, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0.000000e+00, %for.cond5.preheader.preheader ], !dbg !342
  %acc.sroa.186.0 = phi float [ %add.i.5.7, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0.000000e+00, %for.cond5.preheader.preheader ], !dbg !342
  %acc.sroa.189.0 = phi float [ %add.i.6.7, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0.000000e+00, %for.cond5.preheader.preheader ], !dbg !342
  %acc.sroa.192.0 = phi float [ %add.i.7.7, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0.000000e+00, %for.cond5.preheader.preheader ], !dbg !342
  %p.063 = phi i32 [ %inc31, %for.cond5.preheader.for.cond5.preheader_crit_edge ], [ 0, %for.cond5.preheader.preheader ]
  call void @llvm.dbg.value(metadata float %acc.sroa.192.0, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 2016, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float %acc.sroa.189.0, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 1984, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float %acc.sroa.186.0, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 1952, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float %acc.sroa.183.0, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 1920, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float %acc.sroa.180.0, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 1888, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float %acc.sroa.177.0, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 1856, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float %acc.sroa.174.0, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 1824, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float %acc.sroa.171.0, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 1792, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float %acc.sroa.168.0, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 1760, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float %acc.sroa.165.0, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 1728, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float %acc.sroa.162.0, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 1696, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float %acc.sroa.159.0, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 1664, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float %acc.sroa.156.0, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 1632, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float %acc.sroa.153.0, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 1600, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float %acc.sroa.150.0, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 1568, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float %acc.sroa.147.0, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 1536, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float %acc.sroa.144.0, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 1504, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float %acc.sroa.141.0, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 1472, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float %acc.sroa.138.0, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 1440, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float %acc.sroa.135.0, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 1408, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float %acc.sroa.132.0, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 1376, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float %acc.sroa.129.0, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 1344, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float %acc.sroa.126.0, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 1312, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float %acc.sroa.123.0, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 1280, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float %acc.sroa.120.0, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 1248, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float %acc.sroa.117.0, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 1216, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float %acc.sroa.114.0, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 1184, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float %acc.sroa.111.0, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 1152, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float %acc.sroa.108.0, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 1120, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float %acc.sroa.105.0, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 1088, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float %acc.sroa.102.0, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 1056, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float %acc.sroa.99.0, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 1024, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float %acc.sroa.96.0, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 992, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float %acc.sroa.93.0, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 960, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float %acc.sroa.90.0, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 928, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float %acc.sroa.87.0, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 896, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float %acc.sroa.84.0, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 864, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float %acc.sroa.81.0, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 832, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float %acc.sroa.78.0, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 800, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float %acc.sroa.75.0, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 768, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float %acc.sroa.72.0, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 736, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float %acc.sroa.69.0, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 704, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float %acc.sroa.66.0, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 672, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float %acc.sroa.63.0, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 640, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float %acc.sroa.60.0, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 608, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float %acc.sroa.57.0, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 576, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float %acc.sroa.54.0, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 544, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float %acc.sroa.51.0, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 512, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float %acc.sroa.48.0, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 480, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float %acc.sroa.45.0, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 448, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float %acc.sroa.42.0, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 416, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float %acc.sroa.39.0, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 384, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float %acc.sroa.36.0, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 352, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float %acc.sroa.33.0, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 320, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float %acc.sroa.30.0, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 288, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float %acc.sroa.27.0, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 256, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float %acc.sroa.24.0, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 224, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float %acc.sroa.21.0, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 192, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float %acc.sroa.18.0, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 160, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float %acc.sroa.15.0, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 128, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float %acc.sroa.12.0, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 96, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float %acc.sroa.9.0, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 64, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float %acc.sroa.6.0, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 32, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float %acc.sroa.0.0, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 0, 32)), !dbg !342
  call void @llvm.dbg.value(metadata i32 %p.063, metadata !364, metadata !DIExpression()), !dbg !366
  call void @llvm.dbg.value(metadata i32 0, metadata !370, metadata !DIExpression()), !dbg !373
  %mul17 = mul nsw i32 %p.063, %n, !dbg !374
  %add18 = add nsw i32 %mul17, %mul2, !dbg !379
  %6 = shl i32 %add18, 2, !dbg !380
  %7 = add i32 %6, %bufferOffset1, !dbg !380
  call void @llvm.dbg.value(metadata i32 0, metadata !370, metadata !DIExpression()), !dbg !373
  %mul10 = mul nsw i32 %mul, %k, !dbg !381
  %8 = add nsw i32 %mul10, %p.063, !dbg !382
  %9 = shl i32 %8, 2, !dbg !382
  %10 = add i32 %9, %bufferOffset, !dbg !382
  %11 = inttoptr i32 %10 to float addrspace(131072)*, !dbg !382
  %12 = load float, float addrspace(131072)* %11, align 4, !dbg !382
  call void @llvm.dbg.value(metadata float %12, metadata !383, metadata !DIExpression()), !dbg !384
  call void @llvm.dbg.value(metadata i32 0, metadata !385, metadata !DIExpression()), !dbg !386
  call void @llvm.dbg.value(metadata i32 0, metadata !385, metadata !DIExpression()), !dbg !386
  %13 = inttoptr i32 %7 to float addrspace(131073)*, !dbg !380
  %14 = load float, float addrspace(131073)* %13, align 4, !dbg !380
  %mul.i = fmul float %12, %14, !dbg !387
  %add.i = fadd float %mul.i, %acc.sroa.0.0, !dbg !387
  call void @llvm.dbg.value(metadata float %add.i, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 0, 32)), !dbg !342
  call void @llvm.dbg.value(metadata i32 1, metadata !385, metadata !DIExpression()), !dbg !386
  call void @llvm.dbg.value(metadata i32 1, metadata !385, metadata !DIExpression()), !dbg !386
  %15 = add i32 %6, 4, !dbg !380
  %16 = add i32 %15, %bufferOffset1, !dbg !380
  %17 = inttoptr i32 %16 to <4 x float> addrspace(131073)*, !dbg !380
  %18 = load <4 x float>, <4 x float> addrspace(131073)* %17, align 4, !dbg !380
  %19 = extractelement <4 x float> %18, i32 0, !dbg !380
  %20 = extractelement <4 x float> %18, i32 1, !dbg !380
  %21 = extractelement <4 x float> %18, i32 2, !dbg !380
  %22 = extractelement <4 x float> %18, i32 3, !dbg !380
  %mul.i.1 = fmul float %12, %19, !dbg !387
  %add.i.1 = fadd float %mul.i.1, %acc.sroa.6.0, !dbg !387
  call void @llvm.dbg.value(metadata float %add.i.1, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 32, 32)), !dbg !342
  call void @llvm.dbg.value(metadata i32 2, metadata !385, metadata !DIExpression()), !dbg !386
  call void @llvm.dbg.value(metadata i32 2, metadata !385, metadata !DIExpression()), !dbg !386
  %mul.i.2 = fmul float %12, %20, !dbg !387
  %add.i.2 = fadd float %mul.i.2, %acc.sroa.9.0, !dbg !387
  call void @llvm.dbg.value(metadata float %add.i.2, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 64, 32)), !dbg !342
  call void @llvm.dbg.value(metadata i32 3, metadata !385, metadata !DIExpression()), !dbg !386
  call void @llvm.dbg.value(metadata i32 3, metadata !385, metadata !DIExpression()), !dbg !386
  %mul.i.3 = fmul float %12, %21, !dbg !387
  %add.i.3 = fadd float %mul.i.3, %acc.sroa.12.0, !dbg !387
  call void @llvm.dbg.value(metadata float %add.i.3, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 96, 32)), !dbg !342
  call void @llvm.dbg.value(metadata i32 4, metadata !385, metadata !DIExpression()), !dbg !386
  call void @llvm.dbg.value(metadata i32 4, metadata !385, metadata !DIExpression()), !dbg !386
  %mul.i.4 = fmul float %12, %22, !dbg !387
  %add.i.4 = fadd float %mul.i.4, %acc.sroa.15.0, !dbg !387
  call void @llvm.dbg.value(metadata float %add.i.4, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 128, 32)), !dbg !342
  call void @llvm.dbg.value(metadata i32 5, metadata !385, metadata !DIExpression()), !dbg !386
  call void @llvm.dbg.value(metadata i32 5, metadata !385, metadata !DIExpression()), !dbg !386
  %23 = add i32 %6, 20, !dbg !380
  %24 = add i32 %23, %bufferOffset1, !dbg !380
  %25 = inttoptr i32 %24 to <3 x float> addrspace(131073)*, !dbg !380
  %26 = load <3 x float>, <3 x float> addrspace(131073)* %25, align 4, !dbg !380
  %27 = extractelement <3 x float> %26, i32 0, !dbg !380
  %28 = extractelement <3 x float> %26, i32 1, !dbg !380
  %29 = extractelement <3 x float> %26, i32 2, !dbg !380
  %mul.i.5 = fmul float %12, %27, !dbg !387
  %add.i.5 = fadd float %mul.i.5, %acc.sroa.18.0, !dbg !387
  call void @llvm.dbg.value(metadata float %add.i.5, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 160, 32)), !dbg !342
  call void @llvm.dbg.value(metadata i32 6, metadata !385, metadata !DIExpression()), !dbg !386
  call void @llvm.dbg.value(metadata i32 6, metadata !385, metadata !DIExpression()), !dbg !386
  %mul.i.6 = fmul float %12, %28, !dbg !387
  %add.i.6 = fadd float %mul.i.6, %acc.sroa.21.0, !dbg !387
  call void @llvm.dbg.value(metadata float %add.i.6, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 192, 32)), !dbg !342
  call void @llvm.dbg.value(metadata i32 7, metadata !385, metadata !DIExpression()), !dbg !386
  call void @llvm.dbg.value(metadata i32 7, metadata !385, metadata !DIExpression()), !dbg !386
  %mul.i.7 = fmul float %12, %29, !dbg !387
  %add.i.7 = fadd float %mul.i.7, %acc.sroa.24.0, !dbg !387
  call void @llvm.dbg.value(metadata float %add.i.7, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 224, 32)), !dbg !342
  call void @llvm.dbg.value(metadata i32 8, metadata !385, metadata !DIExpression()), !dbg !386
  call void @llvm.dbg.value(metadata i32 1, metadata !370, metadata !DIExpression()), !dbg !373
  call void @llvm.dbg.value(metadata i32 1, metadata !370, metadata !DIExpression()), !dbg !373
  %30 = add i32 %mul, 1, !dbg !388
  %mul10.1 = mul nsw i32 %.hoist482, %k, !dbg !381
  %31 = add nsw i32 %mul10.1, %p.063, !dbg !382
  %32 = shl i32 %31, 2, !dbg !382
  %33 = add i32 %32, %bufferOffset, !dbg !382
  %34 = inttoptr i32 %33 to float addrspace(131072)*, !dbg !382
  %35 = load float, float addrspace(131072)* %34, align 4, !dbg !382
  call void @llvm.dbg.value(metadata float %35, metadata !383, metadata !DIExpression()), !dbg !384
  call void @llvm.dbg.value(metadata i32 0, metadata !385, metadata !DIExpression()), !dbg !386
  call void @llvm.dbg.value(metadata i32 0, metadata !385, metadata !DIExpression()), !dbg !386
  %mul.i.1122 = fmul float %35, %14, !dbg !387
  %add.i.1123 = fadd float %mul.i.1122, %acc.sroa.27.0, !dbg !387
  call void @llvm.dbg.value(metadata float %add.i.1123, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 256, 32)), !dbg !342
  call void @llvm.dbg.value(metadata i32 1, metadata !385, metadata !DIExpression()), !dbg !386
  call void @llvm.dbg.value(metadata i32 1, metadata !385, metadata !DIExpression()), !dbg !386
  %mul.i.1.1 = fmul float %35, %19, !dbg !387
  %add.i.1.1 = fadd float %mul.i.1.1, %acc.sroa.30.0, !dbg !387
  call void @llvm.dbg.value(metadata float %add.i.1.1, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 288, 32)), !dbg !342
  call void @llvm.dbg.value(metadata i32 2, metadata !385, metadata !DIExpression()), !dbg !386
  call void @llvm.dbg.value(metadata i32 2, metadata !385, metadata !DIExpression()), !dbg !386
  %mul.i.2.1 = fmul float %35, %20, !dbg !387
  %add.i.2.1 = fadd float %mul.i.2.1, %acc.sroa.33.0, !dbg !387
  call void @llvm.dbg.value(metadata float %add.i.2.1, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 320, 32)), !dbg !342
  call void @llvm.dbg.value(metadata i32 3, metadata !385, metadata !DIExpression()), !dbg !386
  call void @llvm.dbg.value(metadata i32 3, metadata !385, metadata !DIExpression()), !dbg !386
  %mul.i.3.1 = fmul float %35, %21, !dbg !387
  %add.i.3.1 = fadd float %mul.i.3.1, %acc.sroa.36.0, !dbg !387
  call void @llvm.dbg.value(metadata float %add.i.3.1, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 352, 32)), !dbg !342
  call void @llvm.dbg.value(metadata i32 4, metadata !385, metadata !DIExpression()), !dbg !386
  call void @llvm.dbg.value(metadata i32 4, metadata !385, metadata !DIExpression()), !dbg !386
  %mul.i.4.1 = fmul float %35, %22, !dbg !387
  %add.i.4.1 = fadd float %mul.i.4.1, %acc.sroa.39.0, !dbg !387
  call void @llvm.dbg.value(metadata float %add.i.4.1, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 384, 32)), !dbg !342
  call void @llvm.dbg.value(metadata i32 5, metadata !385, metadata !DIExpression()), !dbg !386
  call void @llvm.dbg.value(metadata i32 5, metadata !385, metadata !DIExpression()), !dbg !386
  %mul.i.5.1 = fmul float %35, %27, !dbg !387
  %add.i.5.1 = fadd float %mul.i.5.1, %acc.sroa.42.0, !dbg !387
  call void @llvm.dbg.value(metadata float %add.i.5.1, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 416, 32)), !dbg !342
  call void @llvm.dbg.value(metadata i32 6, metadata !385, metadata !DIExpression()), !dbg !386
  call void @llvm.dbg.value(metadata i32 6, metadata !385, metadata !DIExpression()), !dbg !386
  %mul.i.6.1 = fmul float %35, %28, !dbg !387
  %add.i.6.1 = fadd float %mul.i.6.1, %acc.sroa.45.0, !dbg !387
  call void @llvm.dbg.value(metadata float %add.i.6.1, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 448, 32)), !dbg !342
  call void @llvm.dbg.value(metadata i32 7, metadata !385, metadata !DIExpression()), !dbg !386
  call void @llvm.dbg.value(metadata i32 7, metadata !385, metadata !DIExpression()), !dbg !386
  %mul.i.7.1 = fmul float %35, %29, !dbg !387
  %add.i.7.1 = fadd float %mul.i.7.1, %acc.sroa.48.0, !dbg !387
  call void @llvm.dbg.value(metadata float %add.i.7.1, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 480, 32)), !dbg !342
  call void @llvm.dbg.value(metadata i32 8, metadata !385, metadata !DIExpression()), !dbg !386
  call void @llvm.dbg.value(metadata i32 2, metadata !370, metadata !DIExpression()), !dbg !373
  call void @llvm.dbg.value(metadata i32 2, metadata !370, metadata !DIExpression()), !dbg !373
  %36 = add i32 %mul, 2, !dbg !388
  %mul10.2 = mul nsw i32 %.hoist481, %k, !dbg !381
  %37 = add nsw i32 %mul10.2, %p.063, !dbg !382
  %38 = shl i32 %37, 2, !dbg !382
  %39 = add i32 %38, %bufferOffset, !dbg !382
  %40 = inttoptr i32 %39 to float addrspace(131072)*, !dbg !382
  %41 = load float, float addrspace(131072)* %40, align 4, !dbg !382
  call void @llvm.dbg.value(metadata float %41, metadata !383, metadata !DIExpression()), !dbg !384
  call void @llvm.dbg.value(metadata i32 0, metadata !385, metadata !DIExpression()), !dbg !386
  call void @llvm.dbg.value(metadata i32 0, metadata !385, metadata !DIExpression()), !dbg !386
  %mul.i.2126 = fmul float %41, %14, !dbg !387
  %add.i.2127 = fadd float %mul.i.2126, %acc.sroa.51.0, !dbg !387
  call void @llvm.dbg.value(metadata float %add.i.2127, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 512, 32)), !dbg !342
  call void @llvm.dbg.value(metadata i32 1, metadata !385, metadata !DIExpression()), !dbg !386
  call void @llvm.dbg.value(metadata i32 1, metadata !385, metadata !DIExpression()), !dbg !386
  %mul.i.1.2 = fmul float %41, %19, !dbg !387
  %add.i.1.2 = fadd float %mul.i.1.2, %acc.sroa.54.0, !dbg !387
  call void @llvm.dbg.value(metadata float %add.i.1.2, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 544, 32)), !dbg !342
  call void @llvm.dbg.value(metadata i32 2, metadata !385, metadata !DIExpression()), !dbg !386
  call void @llvm.dbg.value(metadata i32 2, metadata !385, metadata !DIExpression()), !dbg !386
  %mul.i.2.2 = fmul float %41, %20, !dbg !387
  %add.i.2.2 = fadd float %mul.i.2.2, %acc.sroa.57.0, !dbg !387
  call void @llvm.dbg.value(metadata float %add.i.2.2, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 576, 32)), !dbg !342
  call void @llvm.dbg.value(metadata i32 3, metadata !385, metadata !DIExpression()), !dbg !386
  call void @llvm.dbg.value(metadata i32 3, metadata !385, metadata !DIExpression()), !dbg !386
  %mul.i.3.2 = fmul float %41, %21, !dbg !387
  %add.i.3.2 = fadd float %mul.i.3.2, %acc.sroa.60.0, !dbg !387
  call void @llvm.dbg.value(metadata float %add.i.3.2, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 608, 32)), !dbg !342
  call void @llvm.dbg.value(metadata i32 4, metadata !385, metadata !DIExpression()), !dbg !386
  call void @llvm.dbg.value(metadata i32 4, metadata !385, metadata !DIExpression()), !dbg !386
  %mul.i.4.2 = fmul float %41, %22, !dbg !387
  %add.i.4.2 = fadd float %mul.i.4.2, %acc.sroa.63.0, !dbg !387
  call void @llvm.dbg.value(metadata float %add.i.4.2, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 640, 32)), !dbg !342
  call void @llvm.dbg.value(metadata i32 5, metadata !385, metadata !DIExpression()), !dbg !386
  call void @llvm.dbg.value(metadata i32 5, metadata !385, metadata !DIExpression()), !dbg !386
  %mul.i.5.2 = fmul float %41, %27, !dbg !387
  %add.i.5.2 = fadd float %mul.i.5.2, %acc.sroa.66.0, !dbg !387
  call void @llvm.dbg.value(metadata float %add.i.5.2, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 672, 32)), !dbg !342
  call void @llvm.dbg.value(metadata i32 6, metadata !385, metadata !DIExpression()), !dbg !386
  call void @llvm.dbg.value(metadata i32 6, metadata !385, metadata !DIExpression()), !dbg !386
  %mul.i.6.2 = fmul float %41, %28, !dbg !387
  %add.i.6.2 = fadd float %mul.i.6.2, %acc.sroa.69.0, !dbg !387
  call void @llvm.dbg.value(metadata float %add.i.6.2, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 704, 32)), !dbg !342
  call void @llvm.dbg.value(metadata i32 7, metadata !385, metadata !DIExpression()), !dbg !386
  call void @llvm.dbg.value(metadata i32 7, metadata !385, metadata !DIExpression()), !dbg !386
  %mul.i.7.2 = fmul float %41, %29, !dbg !387
  %add.i.7.2 = fadd float %mul.i.7.2, %acc.sroa.72.0, !dbg !387
  call void @llvm.dbg.value(metadata float %add.i.7.2, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 736, 32)), !dbg !342
  call void @llvm.dbg.value(metadata i32 8, metadata !385, metadata !DIExpression()), !dbg !386
  call void @llvm.dbg.value(metadata i32 3, metadata !370, metadata !DIExpression()), !dbg !373
  call void @llvm.dbg.value(metadata i32 3, metadata !370, metadata !DIExpression()), !dbg !373
  %42 = add i32 %mul, 3, !dbg !388
  %mul10.3 = mul nsw i32 %.hoist480, %k, !dbg !381
  %43 = add nsw i32 %mul10.3, %p.063, !dbg !382
  %44 = shl i32 %43, 2, !dbg !382
  %45 = add i32 %44, %bufferOffset, !dbg !382
  %46 = inttoptr i32 %45 to float addrspace(131072)*, !dbg !382
  %47 = load float, float addrspace(131072)* %46, align 4, !dbg !382
  call void @llvm.dbg.value(metadata float %47, metadata !383, metadata !DIExpression()), !dbg !384
  call void @llvm.dbg.value(metadata i32 0, metadata !385, metadata !DIExpression()), !dbg !386
  call void @llvm.dbg.value(metadata i32 0, metadata !385, metadata !DIExpression()), !dbg !386
  %mul.i.3130 = fmul float %47, %14, !dbg !387
  %add.i.3131 = fadd float %mul.i.3130, %acc.sroa.75.0, !dbg !387
  call void @llvm.dbg.value(metadata float %add.i.3131, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 768, 32)), !dbg !342
  call void @llvm.dbg.value(metadata i32 1, metadata !385, metadata !DIExpression()), !dbg !386
  call void @llvm.dbg.value(metadata i32 1, metadata !385, metadata !DIExpression()), !dbg !386
  %mul.i.1.3 = fmul float %47, %19, !dbg !387
  %add.i.1.3 = fadd float %mul.i.1.3, %acc.sroa.78.0, !dbg !387
  call void @llvm.dbg.value(metadata float %add.i.1.3, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 800, 32)), !dbg !342
  call void @llvm.dbg.value(metadata i32 2, metadata !385, metadata !DIExpression()), !dbg !386
  call void @llvm.dbg.value(metadata i32 2, metadata !385, metadata !DIExpression()), !dbg !386
  %mul.i.2.3 = fmul float %47, %20, !dbg !387
  %add.i.2.3 = fadd float %mul.i.2.3, %acc.sroa.81.0, !dbg !387
  call void @llvm.dbg.value(metadata float %add.i.2.3, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 832, 32)), !dbg !342
  call void @llvm.dbg.value(metadata i32 3, metadata !385, metadata !DIExpression()), !dbg !386
  call void @llvm.dbg.value(metadata i32 3, metadata !385, metadata !DIExpression()), !dbg !386
  %mul.i.3.3 = fmul float %47, %21, !dbg !387
  %add.i.3.3 = fadd float %mul.i.3.3, %acc.sroa.84.0, !dbg !387
  call void @llvm.dbg.value(metadata float %add.i.3.3, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 864, 32)), !dbg !342
  call void @llvm.dbg.value(metadata i32 4, metadata !385, metadata !DIExpression()), !dbg !386
  call void @llvm.dbg.value(metadata i32 4, metadata !385, metadata !DIExpression()), !dbg !386
  %mul.i.4.3 = fmul float %47, %22, !dbg !387
  %add.i.4.3 = fadd float %mul.i.4.3, %acc.sroa.87.0, !dbg !387
  call void @llvm.dbg.value(metadata float %add.i.4.3, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 896, 32)), !dbg !342
  call void @llvm.dbg.value(metadata i32 5, metadata !385, metadata !DIExpression()), !dbg !386
  call void @llvm.dbg.value(metadata i32 5, metadata !385, metadata !DIExpression()), !dbg !386
  %mul.i.5.3 = fmul float %47, %27, !dbg !387
  %add.i.5.3 = fadd float %mul.i.5.3, %acc.sroa.90.0, !dbg !387
  call void @llvm.dbg.value(metadata float %add.i.5.3, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 928, 32)), !dbg !342
  call void @llvm.dbg.value(metadata i32 6, metadata !385, metadata !DIExpression()), !dbg !386
  call void @llvm.dbg.value(metadata i32 6, metadata !385, metadata !DIExpression()), !dbg !386
  %mul.i.6.3 = fmul float %47, %28, !dbg !387
  %add.i.6.3 = fadd float %mul.i.6.3, %acc.sroa.93.0, !dbg !387
  call void @llvm.dbg.value(metadata float %add.i.6.3, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 960, 32)), !dbg !342
  call void @llvm.dbg.value(metadata i32 7, metadata !385, metadata !DIExpression()), !dbg !386
  call void @llvm.dbg.value(metadata i32 7, metadata !385, metadata !DIExpression()), !dbg !386
  %mul.i.7.3 = fmul float %47, %29, !dbg !387
  %add.i.7.3 = fadd float %mul.i.7.3, %acc.sroa.96.0, !dbg !387
  call void @llvm.dbg.value(metadata float %add.i.7.3, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 992, 32)), !dbg !342
  call void @llvm.dbg.value(metadata i32 8, metadata !385, metadata !DIExpression()), !dbg !386
  call void @llvm.dbg.value(metadata i32 4, metadata !370, metadata !DIExpression()), !dbg !373
  call void @llvm.dbg.value(metadata i32 4, metadata !370, metadata !DIExpression()), !dbg !373
  %48 = add i32 %mul, 4, !dbg !388
  %mul10.4 = mul nsw i32 %.hoist479, %k, !dbg !381
  %49 = add nsw i32 %mul10.4, %p.063, !dbg !382
  %50 = shl i32 %49, 2, !dbg !382
  %51 = add i32 %50, %bufferOffset, !dbg !382
  %52 = inttoptr i32 %51 to float addrspace(131072)*, !dbg !382
  %53 = load float, float addrspace(131072)* %52, align 4, !dbg !382
  call void @llvm.dbg.value(metadata float %53, metadata !383, metadata !DIExpression()), !dbg !384
  call void @llvm.dbg.value(metadata i32 0, metadata !385, metadata !DIExpression()), !dbg !386
  call void @llvm.dbg.value(metadata i32 0, metadata !385, metadata !DIExpression()), !dbg !386
  %mul.i.4134 = fmul float %53, %14, !dbg !387
  %add.i.4135 = fadd float %mul.i.4134, %acc.sroa.99.0, !dbg !387
  call void @llvm.dbg.value(metadata float %add.i.4135, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 1024, 32)), !dbg !342
  call void @llvm.dbg.value(metadata i32 1, metadata !385, metadata !DIExpression()), !dbg !386
  call void @llvm.dbg.value(metadata i32 1, metadata !385, metadata !DIExpression()), !dbg !386
  %mul.i.1.4 = fmul float %53, %19, !dbg !387
  %add.i.1.4 = fadd float %mul.i.1.4, %acc.sroa.102.0, !dbg !387
  call void @llvm.dbg.value(metadata float %add.i.1.4, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 1056, 32)), !dbg !342
  call void @llvm.dbg.value(metadata i32 2, metadata !385, metadata !DIExpression()), !dbg !386
  call void @llvm.dbg.value(metadata i32 2, metadata !385, metadata !DIExpression()), !dbg !386
  %mul.i.2.4 = fmul float %53, %20, !dbg !387
  %add.i.2.4 = fadd float %mul.i.2.4, %acc.sroa.105.0, !dbg !387
  call void @llvm.dbg.value(metadata float %add.i.2.4, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 1088, 32)), !dbg !342
  call void @llvm.dbg.value(metadata i32 3, metadata !385, metadata !DIExpression()), !dbg !386
  call void @llvm.dbg.value(metadata i32 3, metadata !385, metadata !DIExpression()), !dbg !386
  %mul.i.3.4 = fmul float %53, %21, !dbg !387
  %add.i.3.4 = fadd float %mul.i.3.4, %acc.sroa.108.0, !dbg !387
  call void @llvm.dbg.value(metadata float %add.i.3.4, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 1120, 32)), !dbg !342
  call void @llvm.dbg.value(metadata i32 4, metadata !385, metadata !DIExpression()), !dbg !386
  call void @llvm.dbg.value(metadata i32 4, metadata !385, metadata !DIExpression()), !dbg !386
  %mul.i.4.4 = fmul float %53, %22, !dbg !387
  %add.i.4.4 = fadd float %mul.i.4.4, %acc.sroa.111.0, !dbg !387
  call void @llvm.dbg.value(metadata float %add.i.4.4, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 1152, 32)), !dbg !342
  call void @llvm.dbg.value(metadata i32 5, metadata !385, metadata !DIExpression()), !dbg !386
  call void @llvm.dbg.value(metadata i32 5, metadata !385, metadata !DIExpression()), !dbg !386
  %mul.i.5.4 = fmul float %53, %27, !dbg !387
  %add.i.5.4 = fadd float %mul.i.5.4, %acc.sroa.114.0, !dbg !387
  call void @llvm.dbg.value(metadata float %add.i.5.4, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 1184, 32)), !dbg !342
  call void @llvm.dbg.value(metadata i32 6, metadata !385, metadata !DIExpression()), !dbg !386
  call void @llvm.dbg.value(metadata i32 6, metadata !385, metadata !DIExpression()), !dbg !386
  %mul.i.6.4 = fmul float %53, %28, !dbg !387
  %add.i.6.4 = fadd float %mul.i.6.4, %acc.sroa.117.0, !dbg !387
  call void @llvm.dbg.value(metadata float %add.i.6.4, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 1216, 32)), !dbg !342
  call void @llvm.dbg.value(metadata i32 7, metadata !385, metadata !DIExpression()), !dbg !386
  call void @llvm.dbg.value(metadata i32 7, metadata !385, metadata !DIExpression()), !dbg !386
  %mul.i.7.4 = fmul float %53, %29, !dbg !387
  %add.i.7.4 = fadd float %mul.i.7.4, %acc.sroa.120.0, !dbg !387
  call void @llvm.dbg.value(metadata float %add.i.7.4, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 1248, 32)), !dbg !342
  call void @llvm.dbg.value(metadata i32 8, metadata !385, metadata !DIExpression()), !dbg !386
  call void @llvm.dbg.value(metadata i32 5, metadata !370, metadata !DIExpression()), !dbg !373
  call void @llvm.dbg.value(metadata i32 5, metadata !370, metadata !DIExpression()), !dbg !373
  %54 = add i32 %mul, 5, !dbg !388
  %mul10.5 = mul nsw i32 %.hoist478, %k, !dbg !381
  %55 = add nsw i32 %mul10.5, %p.063, !dbg !382
  %56 = shl i32 %55, 2, !dbg !382
  %57 = add i32 %56, %bufferOffset, !dbg !382
  %58 = inttoptr i32 %57 to float addrspace(131072)*, !dbg !382
  %59 = load float, float addrspace(131072)* %58, align 4, !dbg !382
  call void @llvm.dbg.value(metadata float %59, metadata !383, metadata !DIExpression()), !dbg !384
  call void @llvm.dbg.value(metadata i32 0, metadata !385, metadata !DIExpression()), !dbg !386
  call void @llvm.dbg.value(metadata i32 0, metadata !385, metadata !DIExpression()), !dbg !386
  %mul.i.5138 = fmul float %59, %14, !dbg !387
  %add.i.5139 = fadd float %mul.i.5138, %acc.sroa.123.0, !dbg !387
  call void @llvm.dbg.value(metadata float %add.i.5139, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 1280, 32)), !dbg !342
  call void @llvm.dbg.value(metadata i32 1, metadata !385, metadata !DIExpression()), !dbg !386
  call void @llvm.dbg.value(metadata i32 1, metadata !385, metadata !DIExpression()), !dbg !386
  %mul.i.1.5 = fmul float %59, %19, !dbg !387
  %add.i.1.5 = fadd float %mul.i.1.5, %acc.sroa.126.0, !dbg !387
  call void @llvm.dbg.value(metadata float %add.i.1.5, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 1312, 32)), !dbg !342
  call void @llvm.dbg.value(metadata i32 2, metadata !385, metadata !DIExpression()), !dbg !386
  call void @llvm.dbg.value(metadata i32 2, metadata !385, metadata !DIExpression()), !dbg !386
  %mul.i.2.5 = fmul float %59, %20, !dbg !387
  %add.i.2.5 = fadd float %mul.i.2.5, %acc.sroa.129.0, !dbg !387
  call void @llvm.dbg.value(metadata float %add.i.2.5, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 1344, 32)), !dbg !342
  call void @llvm.dbg.value(metadata i32 3, metadata !385, metadata !DIExpression()), !dbg !386
  call void @llvm.dbg.value(metadata i32 3, metadata !385, metadata !DIExpression()), !dbg !386
  %mul.i.3.5 = fmul float %59, %21, !dbg !387
  %add.i.3.5 = fadd float %mul.i.3.5, %acc.sroa.132.0, !dbg !387
  call void @llvm.dbg.value(metadata float %add.i.3.5, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 1376, 32)), !dbg !342
  call void @llvm.dbg.value(metadata i32 4, metadata !385, metadata !DIExpression()), !dbg !386
  call void @llvm.dbg.value(metadata i32 4, metadata !385, metadata !DIExpression()), !dbg !386
  %mul.i.4.5 = fmul float %59, %22, !dbg !387
  %add.i.4.5 = fadd float %mul.i.4.5, %acc.sroa.135.0, !dbg !387
  call void @llvm.dbg.value(metadata float %add.i.4.5, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 1408, 32)), !dbg !342
  call void @llvm.dbg.value(metadata i32 5, metadata !385, metadata !DIExpression()), !dbg !386
  call void @llvm.dbg.value(metadata i32 5, metadata !385, metadata !DIExpression()), !dbg !386
  %mul.i.5.5 = fmul float %59, %27, !dbg !387
  %add.i.5.5 = fadd float %mul.i.5.5, %acc.sroa.138.0, !dbg !387
  call void @llvm.dbg.value(metadata float %add.i.5.5, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 1440, 32)), !dbg !342
  call void @llvm.dbg.value(metadata i32 6, metadata !385, metadata !DIExpression()), !dbg !386
  call void @llvm.dbg.value(metadata i32 6, metadata !385, metadata !DIExpression()), !dbg !386
  %mul.i.6.5 = fmul float %59, %28, !dbg !387
  %add.i.6.5 = fadd float %mul.i.6.5, %acc.sroa.141.0, !dbg !387
  call void @llvm.dbg.value(metadata float %add.i.6.5, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 1472, 32)), !dbg !342
  call void @llvm.dbg.value(metadata i32 7, metadata !385, metadata !DIExpression()), !dbg !386
  call void @llvm.dbg.value(metadata i32 7, metadata !385, metadata !DIExpression()), !dbg !386
  %mul.i.7.5 = fmul float %59, %29, !dbg !387
  %add.i.7.5 = fadd float %mul.i.7.5, %acc.sroa.144.0, !dbg !387
  call void @llvm.dbg.value(metadata float %add.i.7.5, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 1504, 32)), !dbg !342
  call void @llvm.dbg.value(metadata i32 8, metadata !385, metadata !DIExpression()), !dbg !386
  call void @llvm.dbg.value(metadata i32 6, metadata !370, metadata !DIExpression()), !dbg !373
  call void @llvm.dbg.value(metadata i32 6, metadata !370, metadata !DIExpression()), !dbg !373
  %60 = add i32 %mul, 6, !dbg !388
  %mul10.6 = mul nsw i32 %.hoist477, %k, !dbg !381
  %61 = add nsw i32 %mul10.6, %p.063, !dbg !382
  %62 = shl i32 %61, 2, !dbg !382
  %63 = add i32 %62, %bufferOffset, !dbg !382
  %64 = inttoptr i32 %63 to float addrspace(131072)*, !dbg !382
  %65 = load float, float addrspace(131072)* %64, align 4, !dbg !382
  call void @llvm.dbg.value(metadata float %65, metadata !383, metadata !DIExpression()), !dbg !384
  call void @llvm.dbg.value(metadata i32 0, metadata !385, metadata !DIExpression()), !dbg !386
  call void @llvm.dbg.value(metadata i32 0, metadata !385, metadata !DIExpression()), !dbg !386
  %mul.i.6142 = fmul float %65, %14, !dbg !387
  %add.i.6143 = fadd float %mul.i.6142, %acc.sroa.147.0, !dbg !387
  call void @llvm.dbg.value(metadata float %add.i.6143, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 1536, 32)), !dbg !342
  call void @llvm.dbg.value(metadata i32 1, metadata !385, metadata !DIExpression()), !dbg !386
  call void @llvm.dbg.value(metadata i32 1, metadata !385, metadata !DIExpression()), !dbg !386
  %mul.i.1.6 = fmul float %65, %19, !dbg !387
  %add.i.1.6 = fadd float %mul.i.1.6, %acc.sroa.150.0, !dbg !387
  call void @llvm.dbg.value(metadata float %add.i.1.6, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 1568, 32)), !dbg !342
  call void @llvm.dbg.value(metadata i32 2, metadata !385, metadata !DIExpression()), !dbg !386
  call void @llvm.dbg.value(metadata i32 2, metadata !385, metadata !DIExpression()), !dbg !386
  %mul.i.2.6 = fmul float %65, %20, !dbg !387
  %add.i.2.6 = fadd float %mul.i.2.6, %acc.sroa.153.0, !dbg !387
  call void @llvm.dbg.value(metadata float %add.i.2.6, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 1600, 32)), !dbg !342
  call void @llvm.dbg.value(metadata i32 3, metadata !385, metadata !DIExpression()), !dbg !386
  call void @llvm.dbg.value(metadata i32 3, metadata !385, metadata !DIExpression()), !dbg !386
  %mul.i.3.6 = fmul float %65, %21, !dbg !387
  %add.i.3.6 = fadd float %mul.i.3.6, %acc.sroa.156.0, !dbg !387
  call void @llvm.dbg.value(metadata float %add.i.3.6, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 1632, 32)), !dbg !342
  call void @llvm.dbg.value(metadata i32 4, metadata !385, metadata !DIExpression()), !dbg !386
  call void @llvm.dbg.value(metadata i32 4, metadata !385, metadata !DIExpression()), !dbg !386
  %mul.i.4.6 = fmul float %65, %22, !dbg !387
  %add.i.4.6 = fadd float %mul.i.4.6, %acc.sroa.159.0, !dbg !387
  call void @llvm.dbg.value(metadata float %add.i.4.6, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 1664, 32)), !dbg !342
  call void @llvm.dbg.value(metadata i32 5, metadata !385, metadata !DIExpression()), !dbg !386
  call void @llvm.dbg.value(metadata i32 5, metadata !385, metadata !DIExpression()), !dbg !386
  %mul.i.5.6 = fmul float %65, %27, !dbg !387
  %add.i.5.6 = fadd float %mul.i.5.6, %acc.sroa.162.0, !dbg !387
  call void @llvm.dbg.value(metadata float %add.i.5.6, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 1696, 32)), !dbg !342
  call void @llvm.dbg.value(metadata i32 6, metadata !385, metadata !DIExpression()), !dbg !386
  call void @llvm.dbg.value(metadata i32 6, metadata !385, metadata !DIExpression()), !dbg !386
  %mul.i.6.6 = fmul float %65, %28, !dbg !387
  %add.i.6.6 = fadd float %mul.i.6.6, %acc.sroa.165.0, !dbg !387
  call void @llvm.dbg.value(metadata float %add.i.6.6, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 1728, 32)), !dbg !342
  call void @llvm.dbg.value(metadata i32 7, metadata !385, metadata !DIExpression()), !dbg !386
  call void @llvm.dbg.value(metadata i32 7, metadata !385, metadata !DIExpression()), !dbg !386
  %mul.i.7.6 = fmul float %65, %29, !dbg !387
  %add.i.7.6 = fadd float %mul.i.7.6, %acc.sroa.168.0, !dbg !387
  call void @llvm.dbg.value(metadata float %add.i.7.6, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 1760, 32)), !dbg !342
  call void @llvm.dbg.value(metadata i32 8, metadata !385, metadata !DIExpression()), !dbg !386
  call void @llvm.dbg.value(metadata i32 7, metadata !370, metadata !DIExpression()), !dbg !373
  call void @llvm.dbg.value(metadata i32 7, metadata !370, metadata !DIExpression()), !dbg !373
  %66 = add i32 %mul, 7, !dbg !388
  %mul10.7 = mul nsw i32 %.hoist, %k, !dbg !381
  %67 = add nsw i32 %mul10.7, %p.063, !dbg !382
  %68 = shl i32 %67, 2, !dbg !382
  %69 = add i32 %68, %bufferOffset, !dbg !382
  %70 = inttoptr i32 %69 to float addrspace(131072)*, !dbg !382
  %71 = load float, float addrspace(131072)* %70, align 4, !dbg !382
  call void @llvm.dbg.value(metadata float %71, metadata !383, metadata !DIExpression()), !dbg !384
  call void @llvm.dbg.value(metadata i32 0, metadata !385, metadata !DIExpression()), !dbg !386
  call void @llvm.dbg.value(metadata i32 0, metadata !385, metadata !DIExpression()), !dbg !386
  %mul.i.7146 = fmul float %71, %14, !dbg !387
  %add.i.7147 = fadd float %mul.i.7146, %acc.sroa.171.0, !dbg !387
  call void @llvm.dbg.value(metadata float %add.i.7147, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 1792, 32)), !dbg !342
  call void @llvm.dbg.value(metadata i32 1, metadata !385, metadata !DIExpression()), !dbg !386
  call void @llvm.dbg.value(metadata i32 1, metadata !385, metadata !DIExpression()), !dbg !386
  %mul.i.1.7 = fmul float %71, %19, !dbg !387
  %add.i.1.7 = fadd float %mul.i.1.7, %acc.sroa.174.0, !dbg !387
  call void @llvm.dbg.value(metadata float %add.i.1.7, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 1824, 32)), !dbg !342
  call void @llvm.dbg.value(metadata i32 2, metadata !385, metadata !DIExpression()), !dbg !386
  call void @llvm.dbg.value(metadata i32 2, metadata !385, metadata !DIExpression()), !dbg !386
  %mul.i.2.7 = fmul float %71, %20, !dbg !387
  %add.i.2.7 = fadd float %mul.i.2.7, %acc.sroa.177.0, !dbg !387
  call void @llvm.dbg.value(metadata float %add.i.2.7, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 1856, 32)), !dbg !342
  call void @llvm.dbg.value(metadata i32 3, metadata !385, metadata !DIExpression()), !dbg !386
  call void @llvm.dbg.value(metadata i32 3, metadata !385, metadata !DIExpression()), !dbg !386
  %mul.i.3.7 = fmul float %71, %21, !dbg !387
  %add.i.3.7 = fadd float %mul.i.3.7, %acc.sroa.180.0, !dbg !387
  call void @llvm.dbg.value(metadata float %add.i.3.7, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 1888, 32)), !dbg !342
  call void @llvm.dbg.value(metadata i32 4, metadata !385, metadata !DIExpression()), !dbg !386
  call void @llvm.dbg.value(metadata i32 4, metadata !385, metadata !DIExpression()), !dbg !386
  %mul.i.4.7 = fmul float %71, %22, !dbg !387
  %add.i.4.7 = fadd float %mul.i.4.7, %acc.sroa.183.0, !dbg !387
  call void @llvm.dbg.value(metadata float %add.i.4.7, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 1920, 32)), !dbg !342
  call void @llvm.dbg.value(metadata i32 5, metadata !385, metadata !DIExpression()), !dbg !386
  call void @llvm.dbg.value(metadata i32 5, metadata !385, metadata !DIExpression()), !dbg !386
  %mul.i.5.7 = fmul float %71, %27, !dbg !387
  %add.i.5.7 = fadd float %mul.i.5.7, %acc.sroa.186.0, !dbg !387
  call void @llvm.dbg.value(metadata float %add.i.5.7, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 1952, 32)), !dbg !342
  call void @llvm.dbg.value(metadata i32 6, metadata !385, metadata !DIExpression()), !dbg !386
  call void @llvm.dbg.value(metadata i32 6, metadata !385, metadata !DIExpression()), !dbg !386
  %mul.i.6.7 = fmul float %71, %28, !dbg !387
  %add.i.6.7 = fadd float %mul.i.6.7, %acc.sroa.189.0, !dbg !387
  call void @llvm.dbg.value(metadata float %add.i.6.7, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 1984, 32)), !dbg !342
  call void @llvm.dbg.value(metadata i32 7, metadata !385, metadata !DIExpression()), !dbg !386
  call void @llvm.dbg.value(metadata i32 7, metadata !385, metadata !DIExpression()), !dbg !386
  %mul.i.7.7 = fmul float %71, %29, !dbg !387
  %add.i.7.7 = fadd float %mul.i.7.7, %acc.sroa.192.0, !dbg !387
  call void @llvm.dbg.value(metadata float %add.i.7.7, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 2016, 32)), !dbg !342
  call void @llvm.dbg.value(metadata i32 8, metadata !385, metadata !DIExpression()), !dbg !386
  call void @llvm.dbg.value(metadata i32 8, metadata !370, metadata !DIExpression()), !dbg !373
  %inc31 = add nuw nsw i32 %p.063, 1, !dbg !389
  call void @llvm.dbg.value(metadata i32 %inc31, metadata !364, metadata !DIExpression()), !dbg !366
  %cmp = icmp slt i32 %inc31, %k, !dbg !367
  br i1 %cmp, label %for.cond5.preheader.for.cond5.preheader_crit_edge, label %for.cond34.preheader.loopexit, !dbg !369, !llvm.loop !390

for.cond5.preheader.for.cond5.preheader_crit_edge: ; preds = %for.cond5.preheader
  br label %for.cond5.preheader, !dbg !369

for.cond34.preheader.loopexit:                    ; preds = %for.cond5.preheader
  %add.i.lcssa = phi float [ %add.i, %for.cond5.preheader ], !dbg !387
  %add.i.1.lcssa = phi float [ %add.i.1, %for.cond5.preheader ], !dbg !387
  %add.i.2.lcssa = phi float [ %add.i.2, %for.cond5.preheader ], !dbg !387
  %add.i.3.lcssa = phi float [ %add.i.3, %for.cond5.preheader ], !dbg !387
  %add.i.4.lcssa = phi float [ %add.i.4, %for.cond5.preheader ], !dbg !387
  %add.i.5.lcssa = phi float [ %add.i.5, %for.cond5.preheader ], !dbg !387
  %add.i.6.lcssa = phi float [ %add.i.6, %for.cond5.preheader ], !dbg !387
  %add.i.7.lcssa = phi float [ %add.i.7, %for.cond5.preheader ], !dbg !387
  %add.i.1123.lcssa = phi float [ %add.i.1123, %for.cond5.preheader ], !dbg !387
  %add.i.1.1.lcssa = phi float [ %add.i.1.1, %for.cond5.preheader ], !dbg !387
  %add.i.2.1.lcssa = phi float [ %add.i.2.1, %for.cond5.preheader ], !dbg !387
  %add.i.3.1.lcssa = phi float [ %add.i.3.1, %for.cond5.preheader ], !dbg !387
  %add.i.4.1.lcssa = phi float [ %add.i.4.1, %for.cond5.preheader ], !dbg !387
  %add.i.5.1.lcssa = phi float [ %add.i.5.1, %for.cond5.preheader ], !dbg !387
  %add.i.6.1.lcssa = phi float [ %add.i.6.1, %for.cond5.preheader ], !dbg !387
  %add.i.7.1.lcssa = phi float [ %add.i.7.1, %for.cond5.preheader ], !dbg !387
  %add.i.2127.lcssa = phi float [ %add.i.2127, %for.cond5.preheader ], !dbg !387
  %add.i.1.2.lcssa = phi float [ %add.i.1.2, %for.cond5.preheader ], !dbg !387
  %add.i.2.2.lcssa = phi float [ %add.i.2.2, %for.cond5.preheader ], !dbg !387
  %add.i.3.2.lcssa = phi float [ %add.i.3.2, %for.cond5.preheader ], !dbg !387
  %add.i.4.2.lcssa = phi float [ %add.i.4.2, %for.cond5.preheader ], !dbg !387
  %add.i.5.2.lcssa = phi float [ %add.i.5.2, %for.cond5.preheader ], !dbg !387
  %add.i.6.2.lcssa = phi float [ %add.i.6.2, %for.cond5.preheader ], !dbg !387
  %add.i.7.2.lcssa = phi float [ %add.i.7.2, %for.cond5.preheader ], !dbg !387
  %add.i.3131.lcssa = phi float [ %add.i.3131, %for.cond5.preheader ], !dbg !387
  %add.i.1.3.lcssa = phi float [ %add.i.1.3, %for.cond5.preheader ], !dbg !387
  %add.i.2.3.lcssa = phi float [ %add.i.2.3, %for.cond5.preheader ], !dbg !387
  %add.i.3.3.lcssa = phi float [ %add.i.3.3, %for.cond5.preheader ], !dbg !387
  %add.i.4.3.lcssa = phi float [ %add.i.4.3, %for.cond5.preheader ], !dbg !387
  %add.i.5.3.lcssa = phi float [ %add.i.5.3, %for.cond5.preheader ], !dbg !387
  %add.i.6.3.lcssa = phi float [ %add.i.6.3, %for.cond5.preheader ], !dbg !387
  %add.i.7.3.lcssa = phi float [ %add.i.7.3, %for.cond5.preheader ], !dbg !387
  %add.i.4135.lcssa = phi float [ %add.i.4135, %for.cond5.preheader ], !dbg !387
  %add.i.1.4.lcssa = phi float [ %add.i.1.4, %for.cond5.preheader ], !dbg !387
  %add.i.2.4.lcssa = phi float [ %add.i.2.4, %for.cond5.preheader ], !dbg !387
  %add.i.3.4.lcssa = phi float [ %add.i.3.4, %for.cond5.preheader ], !dbg !387
  %add.i.4.4.lcssa = phi float [ %add.i.4.4, %for.cond5.preheader ], !dbg !387
  %add.i.5.4.lcssa = phi float [ %add.i.5.4, %for.cond5.preheader ], !dbg !387
  %add.i.6.4.lcssa = phi float [ %add.i.6.4, %for.cond5.preheader ], !dbg !387
  %add.i.7.4.lcssa = phi float [ %add.i.7.4, %for.cond5.preheader ], !dbg !387
  %add.i.5139.lcssa = phi float [ %add.i.5139, %for.cond5.preheader ], !dbg !387
  %add.i.1.5.lcssa = phi float [ %add.i.1.5, %for.cond5.preheader ], !dbg !387
  %add.i.2.5.lcssa = phi float [ %add.i.2.5, %for.cond5.preheader ], !dbg !387
  %add.i.3.5.lcssa = phi float [ %add.i.3.5, %for.cond5.preheader ], !dbg !387
  %add.i.4.5.lcssa = phi float [ %add.i.4.5, %for.cond5.preheader ], !dbg !387
  %add.i.5.5.lcssa = phi float [ %add.i.5.5, %for.cond5.preheader ], !dbg !387
  %add.i.6.5.lcssa = phi float [ %add.i.6.5, %for.cond5.preheader ], !dbg !387
  %add.i.7.5.lcssa = phi float [ %add.i.7.5, %for.cond5.preheader ], !dbg !387
  %add.i.6143.lcssa = phi float [ %add.i.6143, %for.cond5.preheader ], !dbg !387
  %add.i.1.6.lcssa = phi float [ %add.i.1.6, %for.cond5.preheader ], !dbg !387
  %add.i.2.6.lcssa = phi float [ %add.i.2.6, %for.cond5.preheader ], !dbg !387
  %add.i.3.6.lcssa = phi float [ %add.i.3.6, %for.cond5.preheader ], !dbg !387
  %add.i.4.6.lcssa = phi float [ %add.i.4.6, %for.cond5.preheader ], !dbg !387
  %add.i.5.6.lcssa = phi float [ %add.i.5.6, %for.cond5.preheader ], !dbg !387
  %add.i.6.6.lcssa = phi float [ %add.i.6.6, %for.cond5.preheader ], !dbg !387
  %add.i.7.6.lcssa = phi float [ %add.i.7.6, %for.cond5.preheader ], !dbg !387
  %add.i.7147.lcssa = phi float [ %add.i.7147, %for.cond5.preheader ], !dbg !387
  %add.i.1.7.lcssa = phi float [ %add.i.1.7, %for.cond5.preheader ], !dbg !387
  %add.i.2.7.lcssa = phi float [ %add.i.2.7, %for.cond5.preheader ], !dbg !387
  %add.i.3.7.lcssa = phi float [ %add.i.3.7, %for.cond5.preheader ], !dbg !387
  %add.i.4.7.lcssa = phi float [ %add.i.4.7, %for.cond5.preheader ], !dbg !387
  %add.i.5.7.lcssa = phi float [ %add.i.5.7, %for.cond5.preheader ], !dbg !387
  %add.i.6.7.lcssa = phi float [ %add.i.6.7, %for.cond5.preheader ], !dbg !387
  %add.i.7.7.lcssa = phi float [ %add.i.7.7, %for.cond5.preheader ], !dbg !387
  br label %for.cond34.preheader, !dbg !392

entry.for.cond34.preheader_crit_edge:             ; preds = %entry
  %72 = add i32 %mul, 1, !dbg !350
  %73 = add i32 %mul, 2, !dbg !350
  %74 = add i32 %mul, 3, !dbg !350
  %75 = add i32 %mul, 4, !dbg !350
  %76 = add i32 %mul, 5, !dbg !350
  %77 = add i32 %mul, 6, !dbg !350
  %78 = add i32 %mul, 7, !dbg !350
  br label %for.cond34.preheader, !dbg !369

for.cond34.preheader:                             ; preds = %for.cond34.preheader.loopexit, %entry.for.cond34.preheader_crit_edge
  %acc.sroa.0.1 = phi float [ 0.000000e+00, %entry.for.cond34.preheader_crit_edge ], [ %add.i.lcssa, %for.cond34.preheader.loopexit ], !dbg !342
  %acc.sroa.6.1 = phi float [ 0.000000e+00, %entry.for.cond34.preheader_crit_edge ], [ %add.i.1.lcssa, %for.cond34.preheader.loopexit ], !dbg !342
  %acc.sroa.9.1 = phi float [ 0.000000e+00, %entry.for.cond34.preheader_crit_edge ], [ %add.i.2.lcssa, %for.cond34.preheader.loopexit ], !dbg !342
  %acc.sroa.12.1 = phi float [ 0.000000e+00, %entry.for.cond34.preheader_crit_edge ], [ %add.i.3.lcssa, %for.cond34.preheader.loopexit ], !dbg !342
  %acc.sroa.15.1 = phi float [ 0.000000e+00, %entry.for.cond34.preheader_crit_edge ], [ %add.i.4.lcssa, %for.cond34.preheader.loopexit ], !dbg !342
  %acc.sroa.18.1 = phi float [ 0.000000e+00, %entry.for.cond34.preheader_crit_edge ], [ %add.i.5.lcssa, %for.cond34.preheader.loopexit ], !dbg !342
  %acc.sroa.21.1 = phi float [ 0.000000e+00, %entry.for.cond34.preheader_crit_edge ], [ %add.i.6.lcssa, %for.cond34.preheader.loopexit ], !dbg !342
  %acc.sroa.24.1 = phi float [ 0.000000e+00, %entry.for.cond34.preheader_crit_edge ], [ %add.i.7.lcssa, %for.cond34.preheader.loopexit ], !dbg !342
  %acc.sroa.27.1 = phi float [ 0.000000e+00, %entry.for.cond34.preheader_crit_edge ], [ %add.i.1123.lcssa, %for.cond34.preheader.loopexit ], !dbg !342
  %acc.sroa.30.1 = phi float [ 0.000000e+00, %entry.for.cond34.preheader_crit_edge ], [ %add.i.1.1.lcssa, %for.cond34.preheader.loopexit ], !dbg !342
  %acc.sroa.33.1 = phi float [ 0.000000e+00, %entry.for.cond34.preheader_crit_edge ], [ %add.i.2.1.lcssa, %for.cond34.preheader.loopexit ], !dbg !342
  %acc.sroa.36.1 = phi float [ 0.000000e+00, %entry.for.cond34.preheader_crit_edge ], [ %add.i.3.1.lcssa, %for.cond34.preheader.loopexit ], !dbg !342
  %acc.sroa.39.1 = phi float [ 0.000000e+00, %entry.for.cond34.preheader_crit_edge ], [ %add.i.4.1.lcssa, %for.cond34.preheader.loopexit ], !dbg !342
  %acc.sroa.42.1 = phi float [ 0.000000e+00, %entry.for.cond34.preheader_crit_edge ], [ %add.i.5.1.lcssa, %for.cond34.preheader.loopexit ], !dbg !342
  %acc.sroa.45.1 = phi float [ 0.000000e+00, %entry.for.cond34.preheader_crit_edge ], [ %add.i.6.1.lcssa, %for.cond34.preheader.loopexit ], !dbg !342
  %acc.sroa.48.1 = phi float [ 0.000000e+00, %entry.for.cond34.preheader_crit_edge ], [ %add.i.7.1.lcssa, %for.cond34.preheader.loopexit ], !dbg !342
  %acc.sroa.51.1 = phi float [ 0.000000e+00, %entry.for.cond34.preheader_crit_edge ], [ %add.i.2127.lcssa, %for.cond34.preheader.loopexit ], !dbg !342
  %acc.sroa.54.1 = phi float [ 0.000000e+00, %entry.for.cond34.preheader_crit_edge ], [ %add.i.1.2.lcssa, %for.cond34.preheader.loopexit ], !dbg !342
  %acc.sroa.57.1 = phi float [ 0.000000e+00, %entry.for.cond34.preheader_crit_edge ], [ %add.i.2.2.lcssa, %for.cond34.preheader.loopexit ], !dbg !342
  %acc.sroa.60.1 = phi float [ 0.000000e+00, %entry.for.cond34.preheader_crit_edge ], [ %add.i.3.2.lcssa, %for.cond34.preheader.loopexit ], !dbg !342
  %acc.sroa.63.1 = phi float [ 0.000000e+00, %entry.for.cond34.preheader_crit_edge ], [ %add.i.4.2.lcssa, %for.cond34.preheader.loopexit ], !dbg !342
  %acc.sroa.66.1 = phi float [ 0.000000e+00, %entry.for.cond34.preheader_crit_edge ], [ %add.i.5.2.lcssa, %for.cond34.preheader.loopexit ], !dbg !342
  %acc.sroa.69.1 = phi float [ 0.000000e+00, %entry.for.cond34.preheader_crit_edge ], [ %add.i.6.2.lcssa, %for.cond34.preheader.loopexit ], !dbg !342
  %acc.sroa.72.1 = phi float [ 0.000000e+00, %entry.for.cond34.preheader_crit_edge ], [ %add.i.7.2.lcssa, %for.cond34.preheader.loopexit ], !dbg !342
  %acc.sroa.75.1 = phi float [ 0.000000e+00, %entry.for.cond34.preheader_crit_edge ], [ %add.i.3131.lcssa, %for.cond34.preheader.loopexit ], !dbg !342
  %acc.sroa.78.1 = phi float [ 0.000000e+00, %entry.for.cond34.preheader_crit_edge ], [ %add.i.1.3.lcssa, %for.cond34.preheader.loopexit ], !dbg !342
  %acc.sroa.81.1 = phi float [ 0.000000e+00, %entry.for.cond34.preheader_crit_edge ], [ %add.i.2.3.lcssa, %for.cond34.preheader.loopexit ], !dbg !342
  %acc.sroa.84.1 = phi float [ 0.000000e+00, %entry.for.cond34.preheader_crit_edge ], [ %add.i.3.3.lcssa, %for.cond34.preheader.loopexit ], !dbg !342
  %acc.sroa.87.1 = phi float [ 0.000000e+00, %entry.for.cond34.preheader_crit_edge ], [ %add.i.4.3.lcssa, %for.cond34.preheader.loopexit ], !dbg !342
  %acc.sroa.90.1 = phi float [ 0.000000e+00, %entry.for.cond34.preheader_crit_edge ], [ %add.i.5.3.lcssa, %for.cond34.preheader.loopexit ], !dbg !342
  %acc.sroa.93.1 = phi float [ 0.000000e+00, %entry.for.cond34.preheader_crit_edge ], [ %add.i.6.3.lcssa, %for.cond34.preheader.loopexit ], !dbg !342
  %acc.sroa.96.1 = phi float [ 0.000000e+00, %entry.for.cond34.preheader_crit_edge ], [ %add.i.7.3.lcssa, %for.cond34.preheader.loopexit ], !dbg !342
  %acc.sroa.99.1 = phi float [ 0.000000e+00, %entry.for.cond34.preheader_crit_edge ], [ %add.i.4135.lcssa, %for.cond34.preheader.loopexit ], !dbg !342
  %acc.sroa.102.1 = phi float [ 0.000000e+00, %entry.for.cond34.preheader_crit_edge ], [ %add.i.1.4.lcssa, %for.cond34.preheader.loopexit ], !dbg !342
  %acc.sroa.105.1 = phi float [ 0.000000e+00, %entry.for.cond34.preheader_crit_edge ], [ %add.i.2.4.lcssa, %for.cond34.preheader.loopexit ], !dbg !342
  %acc.sroa.108.1 = phi float [ 0.000000e+00, %entry.for.cond34.preheader_crit_edge ], [ %add.i.3.4.lcssa, %for.cond34.preheader.loopexit ], !dbg !342
  %acc.sroa.111.1 = phi float [ 0.000000e+00, %entry.for.cond34.preheader_crit_edge ], [ %add.i.4.4.lcssa, %for.cond34.preheader.loopexit ], !dbg !342
  %acc.sroa.114.1 = phi float [ 0.000000e+00, %entry.for.cond34.preheader_crit_edge ], [ %add.i.5.4.lcssa, %for.cond34.preheader.loopexit ], !dbg !342
  %acc.sroa.117.1 = phi float [ 0.000000e+00, %entry.for.cond34.preheader_crit_edge ], [ %add.i.6.4.lcssa, %for.cond34.preheader.loopexit ], !dbg !342
  %acc.sroa.120.1 = phi float [ 0.000000e+00, %entry.for.cond34.preheader_crit_edge ], [ %add.i.7.4.lcssa, %for.cond34.preheader.loopexit ], !dbg !342
  %acc.sroa.123.1 = phi float [ 0.000000e+00, %entry.for.cond34.preheader_crit_edge ], [ %add.i.5139.lcssa, %for.cond34.preheader.loopexit ], !dbg !342
  %acc.sroa.126.1 = phi float [ 0.000000e+00, %entry.for.cond34.preheader_crit_edge ], [ %add.i.1.5.lcssa, %for.cond34.preheader.loopexit ], !dbg !342
  %acc.sroa.129.1 = phi float [ 0.000000e+00, %entry.for.cond34.preheader_crit_edge ], [ %add.i.2.5.lcssa, %for.cond34.preheader.loopexit ], !dbg !342
  %acc.sroa.132.1 = phi float [ 0.000000e+00, %entry.for.cond34.preheader_crit_edge ], [ %add.i.3.5.lcssa, %for.cond34.preheader.loopexit ], !dbg !342
  %acc.sroa.135.1 = phi float [ 0.000000e+00, %entry.for.cond34.preheader_crit_edge ], [ %add.i.4.5.lcssa, %for.cond34.preheader.loopexit ], !dbg !342
  %acc.sroa.138.1 = phi float [ 0.000000e+00, %entry.for.cond34.preheader_crit_edge ], [ %add.i.5.5.lcssa, %for.cond34.preheader.loopexit ], !dbg !342
  %acc.sroa.141.1 = phi float [ 0.000000e+00, %entry.for.cond34.preheader_crit_edge ], [ %add.i.6.5.lcssa, %for.cond34.preheader.loopexit ], !dbg !342
  %acc.sroa.144.1 = phi float [ 0.000000e+00, %entry.for.cond34.preheader_crit_edge ], [ %add.i.7.5.lcssa, %for.cond34.preheader.loopexit ], !dbg !342
  %acc.sroa.147.1 = phi float [ 0.000000e+00, %entry.for.cond34.preheader_crit_edge ], [ %add.i.6143.lcssa, %for.cond34.preheader.loopexit ], !dbg !342
  %acc.sroa.150.1 = phi float [ 0.000000e+00, %entry.for.cond34.preheader_crit_edge ], [ %add.i.1.6.lcssa, %for.cond34.preheader.loopexit ], !dbg !342
  %acc.sroa.153.1 = phi float [ 0.000000e+00, %entry.for.cond34.preheader_crit_edge ], [ %add.i.2.6.lcssa, %for.cond34.preheader.loopexit ], !dbg !342
  %acc.sroa.156.1 = phi float [ 0.000000e+00, %entry.for.cond34.preheader_crit_edge ], [ %add.i.3.6.lcssa, %for.cond34.preheader.loopexit ], !dbg !342
  %acc.sroa.159.1 = phi float [ 0.000000e+00, %entry.for.cond34.preheader_crit_edge ], [ %add.i.4.6.lcssa, %for.cond34.preheader.loopexit ], !dbg !342
  %acc.sroa.162.1 = phi float [ 0.000000e+00, %entry.for.cond34.preheader_crit_edge ], [ %add.i.5.6.lcssa, %for.cond34.preheader.loopexit ], !dbg !342
  %acc.sroa.165.1 = phi float [ 0.000000e+00, %entry.for.cond34.preheader_crit_edge ], [ %add.i.6.6.lcssa, %for.cond34.preheader.loopexit ], !dbg !342
  %acc.sroa.168.1 = phi float [ 0.000000e+00, %entry.for.cond34.preheader_crit_edge ], [ %add.i.7.6.lcssa, %for.cond34.preheader.loopexit ], !dbg !342
  %acc.sroa.171.1 = phi float [ 0.000000e+00, %entry.for.cond34.preheader_crit_edge ], [ %add.i.7147.lcssa, %for.cond34.preheader.loopexit ], !dbg !342
  %acc.sroa.174.1 = phi float [ 0.000000e+00, %entry.for.cond34.preheader_crit_edge ], [ %add.i.1.7.lcssa, %for.cond34.preheader.loopexit ], !dbg !342
  %acc.sroa.177.1 = phi float [ 0.000000e+00, %entry.for.cond34.preheader_crit_edge ], [ %add.i.2.7.lcssa, %for.cond34.preheader.loopexit ], !dbg !342
  %acc.sroa.180.1 = phi float [ 0.000000e+00, %entry.for.cond34.preheader_crit_edge ], [ %add.i.3.7.lcssa, %for.cond34.preheader.loopexit ], !dbg !342
  %acc.sroa.183.1 = phi float [ 0.000000e+00, %entry.for.cond34.preheader_crit_edge ], [ %add.i.4.7.lcssa, %for.cond34.preheader.loopexit ], !dbg !342
  %acc.sroa.186.1 = phi float [ 0.000000e+00, %entry.for.cond34.preheader_crit_edge ], [ %add.i.5.7.lcssa, %for.cond34.preheader.loopexit ], !dbg !342
  %acc.sroa.189.1 = phi float [ 0.000000e+00, %entry.for.cond34.preheader_crit_edge ], [ %add.i.6.7.lcssa, %for.cond34.preheader.loopexit ], !dbg !342
  %acc.sroa.192.1 = phi float [ 0.000000e+00, %entry.for.cond34.preheader_crit_edge ], [ %add.i.7.7.lcssa, %for.cond34.preheader.loopexit ], !dbg !342
  call void @llvm.dbg.value(metadata float %acc.sroa.192.1, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 2016, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float %acc.sroa.189.1, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 1984, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float %acc.sroa.186.1, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 1952, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float %acc.sroa.183.1, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 1920, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float %acc.sroa.180.1, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 1888, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float %acc.sroa.177.1, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 1856, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float %acc.sroa.174.1, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 1824, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float %acc.sroa.171.1, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 1792, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float %acc.sroa.168.1, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 1760, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float %acc.sroa.165.1, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 1728, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float %acc.sroa.162.1, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 1696, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float %acc.sroa.159.1, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 1664, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float %acc.sroa.156.1, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 1632, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float %acc.sroa.153.1, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 1600, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float %acc.sroa.150.1, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 1568, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float %acc.sroa.147.1, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 1536, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float %acc.sroa.144.1, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 1504, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float %acc.sroa.141.1, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 1472, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float %acc.sroa.138.1, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 1440, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float %acc.sroa.135.1, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 1408, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float %acc.sroa.132.1, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 1376, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float %acc.sroa.129.1, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 1344, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float %acc.sroa.126.1, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 1312, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float %acc.sroa.123.1, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 1280, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float %acc.sroa.120.1, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 1248, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float %acc.sroa.117.1, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 1216, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float %acc.sroa.114.1, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 1184, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float %acc.sroa.111.1, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 1152, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float %acc.sroa.108.1, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 1120, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float %acc.sroa.105.1, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 1088, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float %acc.sroa.102.1, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 1056, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float %acc.sroa.99.1, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 1024, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float %acc.sroa.96.1, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 992, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float %acc.sroa.93.1, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 960, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float %acc.sroa.90.1, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 928, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float %acc.sroa.87.1, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 896, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float %acc.sroa.84.1, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 864, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float %acc.sroa.81.1, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 832, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float %acc.sroa.78.1, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 800, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float %acc.sroa.75.1, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 768, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float %acc.sroa.72.1, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 736, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float %acc.sroa.69.1, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 704, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float %acc.sroa.66.1, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 672, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float %acc.sroa.63.1, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 640, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float %acc.sroa.60.1, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 608, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float %acc.sroa.57.1, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 576, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float %acc.sroa.54.1, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 544, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float %acc.sroa.51.1, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 512, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float %acc.sroa.48.1, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 480, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float %acc.sroa.45.1, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 448, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float %acc.sroa.42.1, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 416, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float %acc.sroa.39.1, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 384, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float %acc.sroa.36.1, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 352, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float %acc.sroa.33.1, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 320, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float %acc.sroa.30.1, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 288, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float %acc.sroa.27.1, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 256, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float %acc.sroa.24.1, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 224, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float %acc.sroa.21.1, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 192, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float %acc.sroa.18.1, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 160, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float %acc.sroa.15.1, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 128, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float %acc.sroa.12.1, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 96, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float %acc.sroa.9.1, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 64, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float %acc.sroa.6.1, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 32, 32)), !dbg !342
  call void @llvm.dbg.value(metadata float %acc.sroa.0.1, metadata !360, metadata !DIExpression(DW_OP_LLVM_fragment, 0, 32)), !dbg !342
  call void @llvm.dbg.value(metadata i32 0, metadata !393, metadata !DIExpression()), !dbg !394
  call void @llvm.dbg.value(metadata i32 0, metadata !393, metadata !DIExpression()), !dbg !394
  call void @llvm.dbg.value(metadata i32 0, metadata !395, metadata !DIExpression()), !dbg !396
  call void @llvm.dbg.value(metadata i32 0, metadata !395, metadata !DIExpression()), !dbg !396
  %mul49 = fmul float %acc.sroa.0.1, %alpha, !dbg !392
  %mul51 = mul nsw i32 %mul, %n, !dbg !397
  %add52 = add nsw i32 %mul51, %mul2, !dbg !398
  %79 = shl i32 %add52, 2, !dbg !399
  %80 = add i32 %79, %bufferOffset2, !dbg !399
  %81 = inttoptr i32 %80 to float addrspace(131074)*, !dbg !400
  store float %mul49, float addrspace(131074)* %81, align 4, !dbg !400
  call void @llvm.dbg.value(metadata i32 1, metadata !395, metadata !DIExpression()), !dbg !396
  call void @llvm.dbg.value(metadata i32 1, metadata !395, metadata !DIExpression()), !dbg !396
  %mul49.1 = fmul float %acc.sroa.6.1, %alpha, !dbg !392
  %82 = or i32 %79, 4, !dbg !399
  %83 = add i32 %82, %bufferOffset2, !dbg !399
  call void @llvm.dbg.value(metadata i32 2, metadata !395, metadata !DIExpression()), !dbg !396
  call void @llvm.dbg.value(metadata i32 2, metadata !395, metadata !DIExpression()), !dbg !396
  %mul49.2 = fmul float %acc.sroa.9.1, %alpha, !dbg !392
  call void @llvm.dbg.value(metadata i32 3, metadata !395, metadata !DIExpression()), !dbg !396
  call void @llvm.dbg.value(metadata i32 3, metadata !395, metadata !DIExpression()), !dbg !396
  %mul49.3 = fmul float %acc.sroa.12.1, %alpha, !dbg !392
  call void @llvm.dbg.value(metadata i32 4, metadata !395, metadata !DIExpression()), !dbg !396
  call void @llvm.dbg.value(metadata i32 4, metadata !395, metadata !DIExpression()), !dbg !396
  %mul49.4 = fmul float %acc.sroa.15.1, %alpha, !dbg !392
  %84 = insertelement <4 x float> undef, float %mul49.1, i32 0, !dbg !400
  %85 = insertelement <4 x float> %84, float %mul49.2, i32 1, !dbg !400
  %86 = insertelement <4 x float> %85, float %mul49.3, i32 2, !dbg !400
  %87 = insertelement <4 x float> %86, float %mul49.4, i32 3, !dbg !400
  %88 = inttoptr i32 %83 to <4 x float> addrspace(131074)*, !dbg !400
  store <4 x float> %87, <4 x float> addrspace(131074)* %88, align 4, !dbg !400
  call void @llvm.dbg.value(metadata i32 5, metadata !395, metadata !DIExpression()), !dbg !396
  call void @llvm.dbg.value(metadata i32 5, metadata !395, metadata !DIExpression()), !dbg !396
  %mul49.5 = fmul float %acc.sroa.18.1, %alpha, !dbg !392
  %89 = or i32 %79, 20, !dbg !399
  %90 = add i32 %89, %bufferOffset2, !dbg !399
  call void @llvm.dbg.value(metadata i32 6, metadata !395, metadata !DIExpression()), !dbg !396
  call void @llvm.dbg.value(metadata i32 6, metadata !395, metadata !DIExpression()), !dbg !396
  %mul49.6 = fmul float %acc.sroa.21.1, %alpha, !dbg !392
  call void @llvm.dbg.value(metadata i32 7, metadata !395, metadata !DIExpression()), !dbg !396
  call void @llvm.dbg.value(metadata i32 7, metadata !395, metadata !DIExpression()), !dbg !396
  %mul49.7 = fmul float %acc.sroa.24.1, %alpha, !dbg !392
  %91 = insertelement <3 x float> undef, float %mul49.5, i32 0, !dbg !400
  %92 = insertelement <3 x float> %91, float %mul49.6, i32 1, !dbg !400
  %93 = insertelement <3 x float> %92, float %mul49.7, i32 2, !dbg !400
  %94 = inttoptr i32 %90 to <3 x float> addrspace(131074)*, !dbg !400
  store <3 x float> %93, <3 x float> addrspace(131074)* %94, align 4, !dbg !400
  call void @llvm.dbg.value(metadata i32 8, metadata !395, metadata !DIExpression()), !dbg !396
  call void @llvm.dbg.value(metadata i32 1, metadata !393, metadata !DIExpression()), !dbg !394
  call void @llvm.dbg.value(metadata i32 1, metadata !393, metadata !DIExpression()), !dbg !394
  call void @llvm.dbg.value(metadata i32 0, metadata !395, metadata !DIExpression()), !dbg !396
  call void @llvm.dbg.value(metadata i32 0, metadata !395, metadata !DIExpression()), !dbg !396
  %mul49.166 = fmul float %acc.sroa.27.1, %alpha, !dbg !392
  %mul51.168 = mul nsw i32 %.hoist482, %n, !dbg !397
  %add52.169 = add nsw i32 %mul51.168, %mul2, !dbg !398
  %95 = shl i32 %add52.169, 2, !dbg !399
  %96 = add i32 %95, %bufferOffset2, !dbg !399
  %97 = inttoptr i32 %96 to float addrspace(131074)*, !dbg !400
  store float %mul49.166, float addrspace(131074)* %97, align 4, !dbg !400
  call void @llvm.dbg.value(metadata i32 1, metadata !395, metadata !DIExpression()), !dbg !396
  call void @llvm.dbg.value(metadata i32 1, metadata !395, metadata !DIExpression()), !dbg !396
  %mul49.1.1 = fmul float %acc.sroa.30.1, %alpha, !dbg !392
  %98 = add i32 %95, 4, !dbg !399
  %99 = add i32 %98, %bufferOffset2, !dbg !399
  call void @llvm.dbg.value(metadata i32 2, metadata !395, metadata !DIExpression()), !dbg !396
  call void @llvm.dbg.value(metadata i32 2, metadata !395, metadata !DIExpression()), !dbg !396
  %mul49.2.1 = fmul float %acc.sroa.33.1, %alpha, !dbg !392
  call void @llvm.dbg.value(metadata i32 3, metadata !395, metadata !DIExpression()), !dbg !396
  call void @llvm.dbg.value(metadata i32 3, metadata !395, metadata !DIExpression()), !dbg !396
  %mul49.3.1 = fmul float %acc.sroa.36.1, %alpha, !dbg !392
  call void @llvm.dbg.value(metadata i32 4, metadata !395, metadata !DIExpression()), !dbg !396
  call void @llvm.dbg.value(metadata i32 4, metadata !395, metadata !DIExpression()), !dbg !396
  %mul49.4.1 = fmul float %acc.sroa.39.1, %alpha, !dbg !392
  %100 = insertelement <4 x float> undef, float %mul49.1.1, i32 0, !dbg !400
  %101 = insertelement <4 x float> %100, float %mul49.2.1, i32 1, !dbg !400
  %102 = insertelement <4 x float> %101, float %mul49.3.1, i32 2, !dbg !400
  %103 = insertelement <4 x float> %102, float %mul49.4.1, i32 3, !dbg !400
  %104 = inttoptr i32 %99 to <4 x float> addrspace(131074)*, !dbg !400
  store <4 x float> %103, <4 x float> addrspace(131074)* %104, align 4, !dbg !400
  call void @llvm.dbg.value(metadata i32 5, metadata !395, metadata !DIExpression()), !dbg !396
  call void @llvm.dbg.value(metadata i32 5, metadata !395, metadata !DIExpression()), !dbg !396
  %mul49.5.1 = fmul float %acc.sroa.42.1, %alpha, !dbg !392
  %105 = add i32 %95, 20, !dbg !399
  %106 = add i32 %105, %bufferOffset2, !dbg !399
  call void @llvm.dbg.value(metadata i32 6, metadata !395, metadata !DIExpression()), !dbg !396
  call void @llvm.dbg.value(metadata i32 6, metadata !395, metadata !DIExpression()), !dbg !396
  %mul49.6.1 = fmul float %acc.sroa.45.1, %alpha, !dbg !392
  call void @llvm.dbg.value(metadata i32 7, metadata !395, metadata !DIExpression()), !dbg !396
  call void @llvm.dbg.value(metadata i32 7, metadata !395, metadata !DIExpression()), !dbg !396
  %mul49.7.1 = fmul float %acc.sroa.48.1, %alpha, !dbg !392
  %107 = insertelement <3 x float> undef, float %mul49.5.1, i32 0, !dbg !400
  %108 = insertelement <3 x float> %107, float %mul49.6.1, i32 1, !dbg !400
  %109 = insertelement <3 x float> %108, float %mul49.7.1, i32 2, !dbg !400
  %110 = inttoptr i32 %106 to <3 x float> addrspace(131074)*, !dbg !400
  store <3 x float> %109, <3 x float> addrspace(131074)* %110, align 4, !dbg !400
  call void @llvm.dbg.value(metadata i32 8, metadata !395, metadata !DIExpression()), !dbg !396
  call void @llvm.dbg.value(metadata i32 2, metadata !393, metadata !DIExpression()), !dbg !394
  call void @llvm.dbg.value(metadata i32 2, metadata !393, metadata !DIExpression()), !dbg !394
  call void @llvm.dbg.value(metadata i32 0, metadata !395, metadata !DIExpression()), !dbg !396
  call void @llvm.dbg.value(metadata i32 0, metadata !395, metadata !DIExpression()), !dbg !396
  %mul49.274 = fmul float %acc.sroa.51.1, %alpha, !dbg !392
  %mul51.276 = mul nsw i32 %.hoist481, %n, !dbg !397
  %add52.277 = add nsw i32 %mul51.276, %mul2, !dbg !398
  %111 = shl i32 %add52.277, 2, !dbg !399
  %112 = add i32 %111, %bufferOffset2, !dbg !399
  %113 = inttoptr i32 %112 to float addrspace(131074)*, !dbg !400
  store float %mul49.274, float addrspace(131074)* %113, align 4, !dbg !400
  call void @llvm.dbg.value(metadata i32 1, metadata !395, metadata !DIExpression()), !dbg !396
  call void @llvm.dbg.value(metadata i32 1, metadata !395, metadata !DIExpression()), !dbg !396
  %mul49.1.2 = fmul float %acc.sroa.54.1, %alpha, !dbg !392
  %114 = add i32 %111, 4, !dbg !399
  %115 = add i32 %114, %bufferOffset2, !dbg !399
  call void @llvm.dbg.value(metadata i32 2, metadata !395, metadata !DIExpression()), !dbg !396
  call void @llvm.dbg.value(metadata i32 2, metadata !395, metadata !DIExpression()), !dbg !396
  %mul49.2.2 = fmul float %acc.sroa.57.1, %alpha, !dbg !392
  call void @llvm.dbg.value(metadata i32 3, metadata !395, metadata !DIExpression()), !dbg !396
  call void @llvm.dbg.value(metadata i32 3, metadata !395, metadata !DIExpression()), !dbg !396
  %mul49.3.2 = fmul float %acc.sroa.60.1, %alpha, !dbg !392
  call void @llvm.dbg.value(metadata i32 4, metadata !395, metadata !DIExpression()), !dbg !396
  call void @llvm.dbg.value(metadata i32 4, metadata !395, metadata !DIExpression()), !dbg !396
  %mul49.4.2 = fmul float %acc.sroa.63.1, %alpha, !dbg !392
  %116 = insertelement <4 x float> undef, float %mul49.1.2, i32 0, !dbg !400
  %117 = insertelement <4 x float> %116, float %mul49.2.2, i32 1, !dbg !400
  %118 = insertelement <4 x float> %117, float %mul49.3.2, i32 2, !dbg !400
  %119 = insertelement <4 x float> %118, float %mul49.4.2, i32 3, !dbg !400
  %120 = inttoptr i32 %115 to <4 x float> addrspace(131074)*, !dbg !400
  store <4 x float> %119, <4 x float> addrspace(131074)* %120, align 4, !dbg !400
  call void @llvm.dbg.value(metadata i32 5, metadata !395, metadata !DIExpression()), !dbg !396
  call void @llvm.dbg.value(metadata i32 5, metadata !395, metadata !DIExpression()), !dbg !396
  %mul49.5.2 = fmul float %acc.sroa.66.1, %alpha, !dbg !392
  %121 = add i32 %111, 20, !dbg !399
  %122 = add i32 %121, %bufferOffset2, !dbg !399
  call void @llvm.dbg.value(metadata i32 6, metadata !395, metadata !DIExpression()), !dbg !396
  call void @llvm.dbg.value(metadata i32 6, metadata !395, metadata !DIExpression()), !dbg !396
  %mul49.6.2 = fmul float %acc.sroa.69.1, %alpha, !dbg !392
  call void @llvm.dbg.value(metadata i32 7, metadata !395, metadata !DIExpression()), !dbg !396
  call void @llvm.dbg.value(metadata i32 7, metadata !395, metadata !DIExpression()), !dbg !396
  %mul49.7.2 = fmul float %acc.sroa.72.1, %alpha, !dbg !392
  %123 = insertelement <3 x float> undef, float %mul49.5.2, i32 0, !dbg !400
  %124 = insertelement <3 x float> %123, float %mul49.6.2, i32 1, !dbg !400
  %125 = insertelement <3 x float> %124, float %mul49.7.2, i32 2, !dbg !400
  %126 = inttoptr i32 %122 to <3 x float> addrspace(131074)*, !dbg !400
  store <3 x float> %125, <3 x float> addrspace(131074)* %126, align 4, !dbg !400
  call void @llvm.dbg.value(metadata i32 8, metadata !395, metadata !DIExpression()), !dbg !396
  call void @llvm.dbg.value(metadata i32 3, metadata !393, metadata !DIExpression()), !dbg !394
  call void @llvm.dbg.value(metadata i32 3, metadata !393, metadata !DIExpression()), !dbg !394
  call void @llvm.dbg.value(metadata i32 0, metadata !395, metadata !DIExpression()), !dbg !396
  call void @llvm.dbg.value(metadata i32 0, metadata !395, metadata !DIExpression()), !dbg !396
  %mul49.382 = fmul float %acc.sroa.75.1, %alpha, !dbg !392
  %mul51.384 = mul nsw i32 %.hoist480, %n, !dbg !397
  %add52.385 = add nsw i32 %mul51.384, %mul2, !dbg !398
  %127 = shl i32 %add52.385, 2, !dbg !399
  %128 = add i32 %127, %bufferOffset2, !dbg !399
  %129 = inttoptr i32 %128 to float addrspace(131074)*, !dbg !400
  store float %mul49.382, float addrspace(131074)* %129, align 4, !dbg !400
  call void @llvm.dbg.value(metadata i32 1, metadata !395, metadata !DIExpression()), !dbg !396
  call void @llvm.dbg.value(metadata i32 1, metadata !395, metadata !DIExpression()), !dbg !396
  %mul49.1.3 = fmul float %acc.sroa.78.1, %alpha, !dbg !392
  %130 = add i32 %127, 4, !dbg !399
  %131 = add i32 %130, %bufferOffset2, !dbg !399
  call void @llvm.dbg.value(metadata i32 2, metadata !395, metadata !DIExpression()), !dbg !396
  call void @llvm.dbg.value(metadata i32 2, metadata !395, metadata !DIExpression()), !dbg !396
  %mul49.2.3 = fmul float %acc.sroa.81.1, %alpha, !dbg !392
  call void @llvm.dbg.value(metadata i32 3, metadata !395, metadata !DIExpression()), !dbg !396
  call void @llvm.dbg.value(metadata i32 3, metadata !395, metadata !DIExpression()), !dbg !396
  %mul49.3.3 = fmul float %acc.sroa.84.1, %alpha, !dbg !392
  call void @llvm.dbg.value(metadata i32 4, metadata !395, metadata !DIExpression()), !dbg !396
  call void @llvm.dbg.value(metadata i32 4, metadata !395, metadata !DIExpression()), !dbg !396
  %mul49.4.3 = fmul float %acc.sroa.87.1, %alpha, !dbg !392
  %132 = insertelement <4 x float> undef, float %mul49.1.3, i32 0, !dbg !400
  %133 = insertelement <4 x float> %132, float %mul49.2.3, i32 1, !dbg !400
  %134 = insertelement <4 x float> %133, float %mul49.3.3, i32 2, !dbg !400
  %135 = insertelement <4 x float> %134, float %mul49.4.3, i32 3, !dbg !400
  %136 = inttoptr i32 %131 to <4 x float> addrspace(131074)*, !dbg !400
  store <4 x float> %135, <4 x float> addrspace(131074)* %136, align 4, !dbg !400
  call void @llvm.dbg.value(metadata i32 5, metadata !395, metadata !DIExpression()), !dbg !396
  call void @llvm.dbg.value(metadata i32 5, metadata !395, metadata !DIExpression()), !dbg !396
  %mul49.5.3 = fmul float %acc.sroa.90.1, %alpha, !dbg !392
  %137 = add i32 %127, 20, !dbg !399
  %138 = add i32 %137, %bufferOffset2, !dbg !399
  call void @llvm.dbg.value(metadata i32 6, metadata !395, metadata !DIExpression()), !dbg !396
  call void @llvm.dbg.value(metadata i32 6, metadata !395, metadata !DIExpression()), !dbg !396
  %mul49.6.3 = fmul float %acc.sroa.93.1, %alpha, !dbg !392
  call void @llvm.dbg.value(metadata i32 7, metadata !395, metadata !DIExpression()), !dbg !396
  call void @llvm.dbg.value(metadata i32 7, metadata !395, metadata !DIExpression()), !dbg !396
  %mul49.7.3 = fmul float %acc.sroa.96.1, %alpha, !dbg !392
  %139 = insertelement <3 x float> undef, float %mul49.5.3, i32 0, !dbg !400
  %140 = insertelement <3 x float> %139, float %mul49.6.3, i32 1, !dbg !400
  %141 = insertelement <3 x float> %140, float %mul49.7.3, i32 2, !dbg !400
  %142 = inttoptr i32 %138 to <3 x float> addrspace(131074)*, !dbg !400
  store <3 x float> %141, <3 x float> addrspace(131074)* %142, align 4, !dbg !400
  call void @llvm.dbg.value(metadata i32 8, metadata !395, metadata !DIExpression()), !dbg !396
  call void @llvm.dbg.value(metadata i32 4, metadata !393, metadata !DIExpression()), !dbg !394
  call void @llvm.dbg.value(metadata i32 4, metadata !393, metadata !DIExpression()), !dbg !394
  call void @llvm.dbg.value(metadata i32 0, metadata !395, metadata !DIExpression()), !dbg !396
  call void @llvm.dbg.value(metadata i32 0, metadata !395, metadata !DIExpression()), !dbg !396
  %mul49.490 = fmul float %acc.sroa.99.1, %alpha, !dbg !392
  %mul51.492 = mul nsw i32 %.hoist479, %n, !dbg !397
  %add52.493 = add nsw i32 %mul51.492, %mul2, !dbg !398
  %143 = shl i32 %add52.493, 2, !dbg !399
  %144 = add i32 %143, %bufferOffset2, !dbg !399
  %145 = inttoptr i32 %144 to float addrspace(131074)*, !dbg !400
  store float %mul49.490, float addrspace(131074)* %145, align 4, !dbg !400
  call void @llvm.dbg.value(metadata i32 1, metadata !395, metadata !DIExpression()), !dbg !396
  call void @llvm.dbg.value(metadata i32 1, metadata !395, metadata !DIExpression()), !dbg !396
  %mul49.1.4 = fmul float %acc.sroa.102.1, %alpha, !dbg !392
  %146 = add i32 %143, 4, !dbg !399
  %147 = add i32 %146, %bufferOffset2, !dbg !399
  call void @llvm.dbg.value(metadata i32 2, metadata !395, metadata !DIExpression()), !dbg !396
  call void @llvm.dbg.value(metadata i32 2, metadata !395, metadata !DIExpression()), !dbg !396
  %mul49.2.4 = fmul float %acc.sroa.105.1, %alpha, !dbg !392
  call void @llvm.dbg.value(metadata i32 3, metadata !395, metadata !DIExpression()), !dbg !396
  call void @llvm.dbg.value(metadata i32 3, metadata !395, metadata !DIExpression()), !dbg !396
  %mul49.3.4 = fmul float %acc.sroa.108.1, %alpha, !dbg !392
  call void @llvm.dbg.value(metadata i32 4, metadata !395, metadata !DIExpression()), !dbg !396
  call void @llvm.dbg.value(metadata i32 4, metadata !395, metadata !DIExpression()), !dbg !396
  %mul49.4.4 = fmul float %acc.sroa.111.1, %alpha, !dbg !392
  %148 = insertelement <4 x float> undef, float %mul49.1.4, i32 0, !dbg !400
  %149 = insertelement <4 x float> %148, float %mul49.2.4, i32 1, !dbg !400
  %150 = insertelement <4 x float> %149, float %mul49.3.4, i32 2, !dbg !400
  %151 = insertelement <4 x float> %150, float %mul49.4.4, i32 3, !dbg !400
  %152 = inttoptr i32 %147 to <4 x float> addrspace(131074)*, !dbg !400
  store <4 x float> %151, <4 x float> addrspace(131074)* %152, align 4, !dbg !400
  call void @llvm.dbg.value(metadata i32 5, metadata !395, metadata !DIExpression()), !dbg !396
  call void @llvm.dbg.value(metadata i32 5, metadata !395, metadata !DIExpression()), !dbg !396
  %mul49.5.4 = fmul float %acc.sroa.114.1, %alpha, !dbg !392
  %153 = add i32 %143, 20, !dbg !399
  %154 = add i32 %153, %bufferOffset2, !dbg !399
  call void @llvm.dbg.value(metadata i32 6, metadata !395, metadata !DIExpression()), !dbg !396
  call void @llvm.dbg.value(metadata i32 6, metadata !395, metadata !DIExpression()), !dbg !396
  %mul49.6.4 = fmul float %acc.sroa.117.1, %alpha, !dbg !392
  call void @llvm.dbg.value(metadata i32 7, metadata !395, metadata !DIExpression()), !dbg !396
  call void @llvm.dbg.value(metadata i32 7, metadata !395, metadata !DIExpression()), !dbg !396
  %mul49.7.4 = fmul float %acc.sroa.120.1, %alpha, !dbg !392
  %155 = insertelement <3 x float> undef, float %mul49.5.4, i32 0, !dbg !400
  %156 = insertelement <3 x float> %155, float %mul49.6.4, i32 1, !dbg !400
  %157 = insertelement <3 x float> %156, float %mul49.7.4, i32 2, !dbg !400
  %158 = inttoptr i32 %154 to <3 x float> addrspace(131074)*, !dbg !400
  store <3 x float> %157, <3 x float> addrspace(131074)* %158, align 4, !dbg !400
  call void @llvm.dbg.value(metadata i32 8, metadata !395, metadata !DIExpression()), !dbg !396
  call void @llvm.dbg.value(metadata i32 5, metadata !393, metadata !DIExpression()), !dbg !394
  call void @llvm.dbg.value(metadata i32 5, metadata !393, metadata !DIExpression()), !dbg !394
  call void @llvm.dbg.value(metadata i32 0, metadata !395, metadata !DIExpression()), !dbg !396
  call void @llvm.dbg.value(metadata i32 0, metadata !395, metadata !DIExpression()), !dbg !396
  %mul49.598 = fmul float %acc.sroa.123.1, %alpha, !dbg !392
  %mul51.5100 = mul nsw i32 %.hoist478, %n, !dbg !397
  %add52.5101 = add nsw i32 %mul51.5100, %mul2, !dbg !398
  %159 = shl i32 %add52.5101, 2, !dbg !399
  %160 = add i32 %159, %bufferOffset2, !dbg !399
  %161 = inttoptr i32 %160 to float addrspace(131074)*, !dbg !400
  store float %mul49.598, float addrspace(131074)* %161, align 4, !dbg !400
  call void @llvm.dbg.value(metadata i32 1, metadata !395, metadata !DIExpression()), !dbg !396
  call void @llvm.dbg.value(metadata i32 1, metadata !395, metadata !DIExpression()), !dbg !396
  %mul49.1.5 = fmul float %acc.sroa.126.1, %alpha, !dbg !392
  %162 = add i32 %159, 4, !dbg !399
  %163 = add i32 %162, %bufferOffset2, !dbg !399
  call void @llvm.dbg.value(metadata i32 2, metadata !395, metadata !DIExpression()), !dbg !396
  call void @llvm.dbg.value(metadata i32 2, metadata !395, metadata !DIExpression()), !dbg !396
  %mul49.2.5 = fmul float %acc.sroa.129.1, %alpha, !dbg !392
  call void @llvm.dbg.value(metadata i32 3, metadata !395, metadata !DIExpression()), !dbg !396
  call void @llvm.dbg.value(metadata i32 3, metadata !395, metadata !DIExpression()), !dbg !396
  %mul49.3.5 = fmul float %acc.sroa.132.1, %alpha, !dbg !392
  call void @llvm.dbg.value(metadata i32 4, metadata !395, metadata !DIExpression()), !dbg !396
  call void @llvm.dbg.value(metadata i32 4, metadata !395, metadata !DIExpression()), !dbg !396
  %mul49.4.5 = fmul float %acc.sroa.135.1, %alpha, !dbg !392
  %164 = insertelement <4 x float> undef, float %mul49.1.5, i32 0, !dbg !400
  %165 = insertelement <4 x float> %164, float %mul49.2.5, i32 1, !dbg !400
  %166 = insertelement <4 x float> %165, float %mul49.3.5, i32 2, !dbg !400
  %167 = insertelement <4 x float> %166, float %mul49.4.5, i32 3, !dbg !400
  %168 = inttoptr i32 %163 to <4 x float> addrspace(131074)*, !dbg !400
  store <4 x float> %167, <4 x float> addrspace(131074)* %168, align 4, !dbg !400
  call void @llvm.dbg.value(metadata i32 5, metadata !395, metadata !DIExpression()), !dbg !396
  call void @llvm.dbg.value(metadata i32 5, metadata !395, metadata !DIExpression()), !dbg !396
  %mul49.5.5 = fmul float %acc.sroa.138.1, %alpha, !dbg !392
  %169 = add i32 %159, 20, !dbg !399
  %170 = add i32 %169, %bufferOffset2, !dbg !399
  call void @llvm.dbg.value(metadata i32 6, metadata !395, metadata !DIExpression()), !dbg !396
  call void @llvm.dbg.value(metadata i32 6, metadata !395, metadata !DIExpression()), !dbg !396
  %mul49.6.5 = fmul float %acc.sroa.141.1, %alpha, !dbg !392
  call void @llvm.dbg.value(metadata i32 7, metadata !395, metadata !DIExpression()), !dbg !396
  call void @llvm.dbg.value(metadata i32 7, metadata !395, metadata !DIExpression()), !dbg !396
  %mul49.7.5 = fmul float %acc.sroa.144.1, %alpha, !dbg !392
  %171 = insertelement <3 x float> undef, float %mul49.5.5, i32 0, !dbg !400
  %172 = insertelement <3 x float> %171, float %mul49.6.5, i32 1, !dbg !400
  %173 = insertelement <3 x float> %172, float %mul49.7.5, i32 2, !dbg !400
  %174 = inttoptr i32 %170 to <3 x float> addrspace(131074)*, !dbg !400
  store <3 x float> %173, <3 x float> addrspace(131074)* %174, align 4, !dbg !400
  call void @llvm.dbg.value(metadata i32 8, metadata !395, metadata !DIExpression()), !dbg !396
  call void @llvm.dbg.value(metadata i32 6, metadata !393, metadata !DIExpression()), !dbg !394
  call void @llvm.dbg.value(metadata i32 6, metadata !393, metadata !DIExpression()), !dbg !394
  call void @llvm.dbg.value(metadata i32 0, metadata !395, metadata !DIExpression()), !dbg !396
  call void @llvm.dbg.value(metadata i32 0, metadata !395, metadata !DIExpression()), !dbg !396
  %mul49.6106 = fmul float %acc.sroa.147.1, %alpha, !dbg !392
  %mul51.6108 = mul nsw i32 %.hoist477, %n, !dbg !397
  %add52.6109 = add nsw i32 %mul51.6108, %mul2, !dbg !398
  %175 = shl i32 %add52.6109, 2, !dbg !399
  %176 = add i32 %175, %bufferOffset2, !dbg !399
  %177 = inttoptr i32 %176 to float addrspace(131074)*, !dbg !400
  store float %mul49.6106, float addrspace(131074)* %177, align 4, !dbg !400
  call void @llvm.dbg.value(metadata i32 1, metadata !395, metadata !DIExpression()), !dbg !396
  call void @llvm.dbg.value(metadata i32 1, metadata !395, metadata !DIExpression()), !dbg !396
  %mul49.1.6 = fmul float %acc.sroa.150.1, %alpha, !dbg !392
  %178 = add i32 %175, 4, !dbg !399
  %179 = add i32 %178, %bufferOffset2, !dbg !399
  call void @llvm.dbg.value(metadata i32 2, metadata !395, metadata !DIExpression()), !dbg !396
  call void @llvm.dbg.value(metadata i32 2, metadata !395, metadata !DIExpression()), !dbg !396
  %mul49.2.6 = fmul float %acc.sroa.153.1, %alpha, !dbg !392
  call void @llvm.dbg.value(metadata i32 3, metadata !395, metadata !DIExpression()), !dbg !396
  call void @llvm.dbg.value(metadata i32 3, metadata !395, metadata !DIExpression()), !dbg !396
  %mul49.3.6 = fmul float %acc.sroa.156.1, %alpha, !dbg !392
  call void @llvm.dbg.value(metadata i32 4, metadata !395, metadata !DIExpression()), !dbg !396
  call void @llvm.dbg.value(metadata i32 4, metadata !395, metadata !DIExpression()), !dbg !396
  %mul49.4.6 = fmul float %acc.sroa.159.1, %alpha, !dbg !392
  %180 = insertelement <4 x float> undef, float %mul49.1.6, i32 0, !dbg !400
  %181 = insertelement <4 x float> %180, float %mul49.2.6, i32 1, !dbg !400
  %182 = insertelement <4 x float> %181, float %mul49.3.6, i32 2, !dbg !400
  %183 = insertelement <4 x float> %182, float %mul49.4.6, i32 3, !dbg !400
  %184 = inttoptr i32 %179 to <4 x float> addrspace(131074)*, !dbg !400
  store <4 x float> %183, <4 x float> addrspace(131074)* %184, align 4, !dbg !400
  call void @llvm.dbg.value(metadata i32 5, metadata !395, metadata !DIExpression()), !dbg !396
  call void @llvm.dbg.value(metadata i32 5, metadata !395, metadata !DIExpression()), !dbg !396
  %mul49.5.6 = fmul float %acc.sroa.162.1, %alpha, !dbg !392
  %185 = add i32 %175, 20, !dbg !399
  %186 = add i32 %185, %bufferOffset2, !dbg !399
  call void @llvm.dbg.value(metadata i32 6, metadata !395, metadata !DIExpression()), !dbg !396
  call void @llvm.dbg.value(metadata i32 6, metadata !395, metadata !DIExpression()), !dbg !396
  %mul49.6.6 = fmul float %acc.sroa.165.1, %alpha, !dbg !392
  call void @llvm.dbg.value(metadata i32 7, metadata !395, metadata !DIExpression()), !dbg !396
  call void @llvm.dbg.value(metadata i32 7, metadata !395, metadata !DIExpression()), !dbg !396
  %mul49.7.6 = fmul float %acc.sroa.168.1, %alpha, !dbg !392
  %187 = insertelement <3 x float> undef, float %mul49.5.6, i32 0, !dbg !400
  %188 = insertelement <3 x float> %187, float %mul49.6.6, i32 1, !dbg !400
  %189 = insertelement <3 x float> %188, float %mul49.7.6, i32 2, !dbg !400
  %190 = inttoptr i32 %186 to <3 x float> addrspace(131074)*, !dbg !400
  store <3 x float> %189, <3 x float> addrspace(131074)* %190, align 4, !dbg !400
  call void @llvm.dbg.value(metadata i32 8, metadata !395, metadata !DIExpression()), !dbg !396
  call void @llvm.dbg.value(metadata i32 7, metadata !393, metadata !DIExpression()), !dbg !394
  call void @llvm.dbg.value(metadata i32 7, metadata !393, metadata !DIExpression()), !dbg !394
  call void @llvm.dbg.value(metadata i32 0, metadata !395, metadata !DIExpression()), !dbg !396
  call void @llvm.dbg.value(metadata i32 0, metadata !395, metadata !DIExpression()), !dbg !396
  %mul49.7114 = fmul float %acc.sroa.171.1, %alpha, !dbg !392
  %mul51.7116 = mul nsw i32 %.hoist, %n, !dbg !397
  %add52.7117 = add nsw i32 %mul51.7116, %mul2, !dbg !398
  %191 = shl i32 %add52.7117, 2, !dbg !399
  %192 = add i32 %191, %bufferOffset2, !dbg !399
  %193 = inttoptr i32 %192 to float addrspace(131074)*, !dbg !400
  store float %mul49.7114, float addrspace(131074)* %193, align 4, !dbg !400
  call void @llvm.dbg.value(metadata i32 1, metadata !395, metadata !DIExpression()), !dbg !396
  call void @llvm.dbg.value(metadata i32 1, metadata !395, metadata !DIExpression()), !dbg !396
  %mul49.1.7 = fmul float %acc.sroa.174.1, %alpha, !dbg !392
  %194 = add i32 %191, 4, !dbg !399
  %195 = add i32 %194, %bufferOffset2, !dbg !399
  call void @llvm.dbg.value(metadata i32 2, metadata !395, metadata !DIExpression()), !dbg !396
  call void @llvm.dbg.value(metadata i32 2, metadata !395, metadata !DIExpression()), !dbg !396
  %mul49.2.7 = fmul float %acc.sroa.177.1, %alpha, !dbg !392
  call void @llvm.dbg.value(metadata i32 3, metadata !395, metadata !DIExpression()), !dbg !396
  call void @llvm.dbg.value(metadata i32 3, metadata !395, metadata !DIExpression()), !dbg !396
  %mul49.3.7 = fmul float %acc.sroa.180.1, %alpha, !dbg !392
  call void @llvm.dbg.value(metadata i32 4, metadata !395, metadata !DIExpression()), !dbg !396
  call void @llvm.dbg.value(metadata i32 4, metadata !395, metadata !DIExpression()), !dbg !396
  %mul49.4.7 = fmul float %acc.sroa.183.1, %alpha, !dbg !392
  %196 = insertelement <4 x float> undef, float %mul49.1.7, i32 0, !dbg !400
  %197 = insertelement <4 x float> %196, float %mul49.2.7, i32 1, !dbg !400
  %198 = insertelement <4 x float> %197, float %mul49.3.7, i32 2, !dbg !400
  %199 = insertelement <4 x float> %198, float %mul49.4.7, i32 3, !dbg !400
  %200 = inttoptr i32 %195 to <4 x float> addrspace(131074)*, !dbg !400
  store <4 x float> %199, <4 x float> addrspace(131074)* %200, align 4, !dbg !400
  call void @llvm.dbg.value(metadata i32 5, metadata !395, metadata !DIExpression()), !dbg !396
  call void @llvm.dbg.value(metadata i32 5, metadata !395, metadata !DIExpression()), !dbg !396
  %mul49.5.7 = fmul float %acc.sroa.186.1, %alpha, !dbg !392
  %201 = add i32 %191, 20, !dbg !399
  %202 = add i32 %201, %bufferOffset2, !dbg !399
  call void @llvm.dbg.value(metadata i32 6, metadata !395, metadata !DIExpression()), !dbg !396
  call void @llvm.dbg.value(metadata i32 6, metadata !395, metadata !DIExpression()), !dbg !396
  %mul49.6.7 = fmul float %acc.sroa.189.1, %alpha, !dbg !392
  call void @llvm.dbg.value(metadata i32 7, metadata !395, metadata !DIExpression()), !dbg !396
  call void @llvm.dbg.value(metadata i32 7, metadata !395, metadata !DIExpression()), !dbg !396
  %mul49.7.7 = fmul float %acc.sroa.192.1, %alpha, !dbg !392
  %203 = insertelement <3 x float> undef, float %mul49.5.7, i32 0, !dbg !400
  %204 = insertelement <3 x float> %203, float %mul49.6.7, i32 1, !dbg !400
  %205 = insertelement <3 x float> %204, float %mul49.7.7, i32 2, !dbg !400
  %206 = inttoptr i32 %202 to <3 x float> addrspace(131074)*, !dbg !400
  store <3 x float> %205, <3 x float> addrspace(131074)* %206, align 4, !dbg !400
  call void @llvm.dbg.value(metadata i32 8, metadata !395, metadata !DIExpression()), !dbg !396
  call void @llvm.dbg.value(metadata i32 8, metadata !393, metadata !DIExpression()), !dbg !394
  ret void, !dbg !401
}

; Function Attrs: nofree nosync nounwind readnone speculatable willreturn
declare void @llvm.dbg.value(metadata, metadata, metadata) #1

; Function Attrs: argmemonly nofree nosync nounwind willreturn
declare void @llvm.lifetime.start.p0i8(i64 immarg, i8* nocapture) #2

; Function Attrs: nofree nosync nounwind readnone speculatable willreturn
declare void @llvm.dbg.declare(metadata, metadata, metadata) #1

; Function Attrs: argmemonly nofree nounwind willreturn writeonly
declare void @llvm.memset.p0i8.i64(i8* nocapture writeonly, i8, i64, i1 immarg) #3

; Function Attrs: argmemonly nofree nosync nounwind willreturn
declare void @llvm.lifetime.end.p0i8(i64 immarg, i8* nocapture) #2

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

; Function Desc: 
; Output: 
; Arg 0: none
; Function Attrs: inaccessiblememonly nounwind
declare void @llvm.genx.GenISA.CatchAllDebugLine() #6

attributes #0 = { convergent nounwind "less-precise-fpmad"="true" }
attributes #1 = { nofree nosync nounwind readnone speculatable willreturn }
attributes #2 = { argmemonly nofree nosync nounwind willreturn }
attributes #3 = { argmemonly nofree nounwind willreturn writeonly }
attributes #4 = { convergent mustprogress nofree nounwind readnone willreturn "frame-pointer"="none" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #5 = { inaccessiblememonly nofree nosync nounwind willreturn }
attributes #6 = { inaccessiblememonly nounwind }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4}
!IGCMetadata = !{!5}
!igc.functions = !{!311}
!opencl.ocl.version = !{!329, !329, !329, !329, !329}
!opencl.spir.version = !{!329, !329, !329, !329, !329}
!llvm.ident = !{!330, !330, !330, !330, !330}
!printf.strings = !{}

!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, producer: "Debian clang version 14.0.6", isOptimized: false, runtimeVersion: 0, emissionKind: FullDebug)
!1 = !DIFile(filename: "sgemm_tile.cl", directory: "")
!2 = !{i32 2, !"Dwarf Version", i32 4}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = !{i32 1, !"wchar_size", i32 4}
!5 = !{!"ModuleMD", !6, !7, !66, !183, !213, !229, !246, !256, !258, !259, !270, !271, !272, !273, !277, !278, !279, !280, !281, !282, !283, !284, !285, !286, !287, !288, !290, !294, !295, !296, !297, !298, !299, !300, !134, !301, !304, !306, !309, !310}
!6 = !{!"isPrecise", i1 false}
!7 = !{!"compOpt", !8, !9, !10, !11, !12, !13, !14, !15, !16, !17, !18, !19, !20, !21, !22, !23, !24, !25, !26, !27, !28, !29, !30, !31, !32, !33, !34, !35, !36, !37, !38, !39, !40, !41, !42, !43, !44, !45, !46, !47, !48, !49, !50, !51, !52, !53, !54, !55, !56, !57, !58, !59, !60, !61, !62, !63, !64, !65}
!8 = !{!"DenormsAreZero", i1 false}
!9 = !{!"CorrectlyRoundedDivSqrt", i1 false}
!10 = !{!"OptDisable", i1 false}
!11 = !{!"MadEnable", i1 true}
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
!23 = !{!"UseScratchSpacePrivateMemory", i1 true}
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
!67 = !{!"FuncMDMap[0]", void (float addrspace(1)*, float addrspace(1)*, float addrspace(1)*, i32, i32, float, <8 x i32>, <8 x i32>, <3 x i32>, i16, i16, i16, i8*, i32, i32, i32)* @sgemm}
!68 = !{!"FuncMDValue[0]", !69, !70, !74, !75, !76, !96, !126, !127, !128, !129, !130, !131, !132, !133, !134, !135, !136, !137, !138, !139, !140, !141, !148, !155, !162, !169, !176}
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
!97 = !{!"uavsNumType", i32 4}
!98 = !{!"srvsNumType", i32 0}
!99 = !{!"samplersNumType", i32 0}
!100 = !{!"argAllocMDList", !101, !105, !107, !109, !112, !113, !114, !115, !116, !117, !118, !119, !120, !122, !123, !124}
!101 = !{!"argAllocMDListVec[0]", !102, !103, !104}
!102 = !{!"type", i32 1}
!103 = !{!"extensionType", i32 -1}
!104 = !{!"indexType", i32 0}
!105 = !{!"argAllocMDListVec[1]", !102, !103, !106}
!106 = !{!"indexType", i32 1}
!107 = !{!"argAllocMDListVec[2]", !102, !103, !108}
!108 = !{!"indexType", i32 2}
!109 = !{!"argAllocMDListVec[3]", !110, !103, !111}
!110 = !{!"type", i32 0}
!111 = !{!"indexType", i32 -1}
!112 = !{!"argAllocMDListVec[4]", !110, !103, !111}
!113 = !{!"argAllocMDListVec[5]", !110, !103, !111}
!114 = !{!"argAllocMDListVec[6]", !110, !103, !111}
!115 = !{!"argAllocMDListVec[7]", !110, !103, !111}
!116 = !{!"argAllocMDListVec[8]", !110, !103, !111}
!117 = !{!"argAllocMDListVec[9]", !110, !103, !111}
!118 = !{!"argAllocMDListVec[10]", !110, !103, !111}
!119 = !{!"argAllocMDListVec[11]", !110, !103, !111}
!120 = !{!"argAllocMDListVec[12]", !102, !103, !121}
!121 = !{!"indexType", i32 3}
!122 = !{!"argAllocMDListVec[13]", !110, !103, !111}
!123 = !{!"argAllocMDListVec[14]", !110, !103, !111}
!124 = !{!"argAllocMDListVec[15]", !110, !103, !111}
!125 = !{!"inlineSamplersMD"}
!126 = !{!"maxByteOffsets"}
!127 = !{!"IsInitializer", i1 false}
!128 = !{!"IsFinalizer", i1 false}
!129 = !{!"CompiledSubGroupsNumber", i32 0}
!130 = !{!"hasInlineVmeSamplers", i1 false}
!131 = !{!"localSize", i32 0}
!132 = !{!"localIDPresent", i1 false}
!133 = !{!"groupIDPresent", i1 false}
!134 = !{!"privateMemoryPerWI", i32 0}
!135 = !{!"globalIDPresent", i1 false}
!136 = !{!"hasSyncRTCalls", i1 false}
!137 = !{!"hasNonKernelArgLoad", i1 false}
!138 = !{!"hasNonKernelArgStore", i1 false}
!139 = !{!"hasNonKernelArgAtomic", i1 false}
!140 = !{!"UserAnnotations"}
!141 = !{!"m_OpenCLArgAddressSpaces", !142, !143, !144, !145, !146, !147}
!142 = !{!"m_OpenCLArgAddressSpacesVec[0]", i32 1}
!143 = !{!"m_OpenCLArgAddressSpacesVec[1]", i32 1}
!144 = !{!"m_OpenCLArgAddressSpacesVec[2]", i32 1}
!145 = !{!"m_OpenCLArgAddressSpacesVec[3]", i32 0}
!146 = !{!"m_OpenCLArgAddressSpacesVec[4]", i32 0}
!147 = !{!"m_OpenCLArgAddressSpacesVec[5]", i32 0}
!148 = !{!"m_OpenCLArgAccessQualifiers", !149, !150, !151, !152, !153, !154}
!149 = !{!"m_OpenCLArgAccessQualifiersVec[0]", !"none"}
!150 = !{!"m_OpenCLArgAccessQualifiersVec[1]", !"none"}
!151 = !{!"m_OpenCLArgAccessQualifiersVec[2]", !"none"}
!152 = !{!"m_OpenCLArgAccessQualifiersVec[3]", !"none"}
!153 = !{!"m_OpenCLArgAccessQualifiersVec[4]", !"none"}
!154 = !{!"m_OpenCLArgAccessQualifiersVec[5]", !"none"}
!155 = !{!"m_OpenCLArgTypes", !156, !157, !158, !159, !160, !161}
!156 = !{!"m_OpenCLArgTypesVec[0]", !"float*"}
!157 = !{!"m_OpenCLArgTypesVec[1]", !"float*"}
!158 = !{!"m_OpenCLArgTypesVec[2]", !"float*"}
!159 = !{!"m_OpenCLArgTypesVec[3]", !"int"}
!160 = !{!"m_OpenCLArgTypesVec[4]", !"int"}
!161 = !{!"m_OpenCLArgTypesVec[5]", !"float"}
!162 = !{!"m_OpenCLArgBaseTypes", !163, !164, !165, !166, !167, !168}
!163 = !{!"m_OpenCLArgBaseTypesVec[0]", !"float*"}
!164 = !{!"m_OpenCLArgBaseTypesVec[1]", !"float*"}
!165 = !{!"m_OpenCLArgBaseTypesVec[2]", !"float*"}
!166 = !{!"m_OpenCLArgBaseTypesVec[3]", !"int"}
!167 = !{!"m_OpenCLArgBaseTypesVec[4]", !"int"}
!168 = !{!"m_OpenCLArgBaseTypesVec[5]", !"float"}
!169 = !{!"m_OpenCLArgTypeQualifiers", !170, !171, !172, !173, !174, !175}
!170 = !{!"m_OpenCLArgTypeQualifiersVec[0]", !"const"}
!171 = !{!"m_OpenCLArgTypeQualifiersVec[1]", !"const"}
!172 = !{!"m_OpenCLArgTypeQualifiersVec[2]", !""}
!173 = !{!"m_OpenCLArgTypeQualifiersVec[3]", !""}
!174 = !{!"m_OpenCLArgTypeQualifiersVec[4]", !""}
!175 = !{!"m_OpenCLArgTypeQualifiersVec[5]", !""}
!176 = !{!"m_OpenCLArgNames", !177, !178, !179, !180, !181, !182}
!177 = !{!"m_OpenCLArgNamesVec[0]", !"a"}
!178 = !{!"m_OpenCLArgNamesVec[1]", !"b"}
!179 = !{!"m_OpenCLArgNamesVec[2]", !"c"}
!180 = !{!"m_OpenCLArgNamesVec[3]", !"n"}
!181 = !{!"m_OpenCLArgNamesVec[4]", !"k"}
!182 = !{!"m_OpenCLArgNamesVec[5]", !"alpha"}
!183 = !{!"pushInfo", !184, !185, !186, !189, !190, !191, !192, !193, !194, !195, !196, !209, !210, !211, !212}
!184 = !{!"pushableAddresses"}
!185 = !{!"bindlessPushInfo"}
!186 = !{!"dynamicBufferInfo", !187, !188}
!187 = !{!"firstIndex", i32 0}
!188 = !{!"numOffsets", i32 0}
!189 = !{!"MaxNumberOfPushedBuffers", i32 0}
!190 = !{!"inlineConstantBufferSlot", i32 -1}
!191 = !{!"inlineConstantBufferOffset", i32 -1}
!192 = !{!"inlineConstantBufferGRFOffset", i32 -1}
!193 = !{!"constants"}
!194 = !{!"inputs"}
!195 = !{!"constantReg"}
!196 = !{!"simplePushInfoArr", !197, !206, !207, !208}
!197 = !{!"simplePushInfoArrVec[0]", !198, !199, !200, !201, !202, !203, !204, !205}
!198 = !{!"cbIdx", i32 0}
!199 = !{!"pushableAddressGrfOffset", i32 -1}
!200 = !{!"pushableOffsetGrfOffset", i32 -1}
!201 = !{!"offset", i32 0}
!202 = !{!"size", i32 0}
!203 = !{!"isStateless", i1 false}
!204 = !{!"isBindless", i1 false}
!205 = !{!"simplePushLoads"}
!206 = !{!"simplePushInfoArrVec[1]", !198, !199, !200, !201, !202, !203, !204, !205}
!207 = !{!"simplePushInfoArrVec[2]", !198, !199, !200, !201, !202, !203, !204, !205}
!208 = !{!"simplePushInfoArrVec[3]", !198, !199, !200, !201, !202, !203, !204, !205}
!209 = !{!"simplePushBufferUsed", i32 0}
!210 = !{!"pushAnalysisWIInfos"}
!211 = !{!"inlineRTGlobalPtrOffset", i32 0}
!212 = !{!"rtSyncSurfPtrOffset", i32 0}
!213 = !{!"psInfo", !214, !215, !216, !217, !218, !219, !220, !221, !222, !223, !224, !225, !226, !227, !228}
!214 = !{!"BlendStateDisabledMask", i8 0}
!215 = !{!"SkipSrc0Alpha", i1 false}
!216 = !{!"DualSourceBlendingDisabled", i1 false}
!217 = !{!"ForceEnableSimd32", i1 false}
!218 = !{!"outputDepth", i1 false}
!219 = !{!"outputStencil", i1 false}
!220 = !{!"outputMask", i1 false}
!221 = !{!"blendToFillEnabled", i1 false}
!222 = !{!"forceEarlyZ", i1 false}
!223 = !{!"hasVersionedLoop", i1 false}
!224 = !{!"forceSingleSourceRTWAfterDualSourceRTW", i1 false}
!225 = !{!"NumSamples", i8 0}
!226 = !{!"blendOptimizationMode"}
!227 = !{!"colorOutputMask"}
!228 = !{!"WaDisableVRS", i1 false}
!229 = !{!"csInfo", !230, !231, !232, !233, !234, !16, !17, !235, !236, !237, !238, !239, !240, !241, !242, !243, !244, !45, !245}
!230 = !{!"maxWorkGroupSize", i32 0}
!231 = !{!"waveSize", i32 0}
!232 = !{!"ComputeShaderSecondCompile"}
!233 = !{!"forcedSIMDSize", i8 0}
!234 = !{!"forceTotalGRFNum", i32 0}
!235 = !{!"allowLowerSimd", i1 false}
!236 = !{!"forcedVISAPreRAScheduler", i1 false}
!237 = !{!"disableLocalIdOrderOptimizations", i1 false}
!238 = !{!"disableDispatchAlongY", i1 false}
!239 = !{!"neededThreadIdLayout", i1* null}
!240 = !{!"forceTileYWalk", i1 false}
!241 = !{!"tileTGWidth_X", i32 0}
!242 = !{!"tileTGWidth_Y", i32 0}
!243 = !{!"maxTileTGDispatch_X", i32 0}
!244 = !{!"maxTileTGDispatch_Y", i32 0}
!245 = !{!"ResForHfPacking"}
!246 = !{!"msInfo", !247, !248, !249, !250, !251, !252, !253, !254, !255}
!247 = !{!"PrimitiveTopology", i32 3}
!248 = !{!"MaxNumOfPrimitives", i32 0}
!249 = !{!"MaxNumOfVertices", i32 0}
!250 = !{!"MaxNumOfPerPrimitiveOutputs", i32 0}
!251 = !{!"MaxNumOfPerVertexOutputs", i32 0}
!252 = !{!"WorkGroupSize", i32 0}
!253 = !{!"WorkGroupMemorySizeInBytes", i32 0}
!254 = !{!"IndexFormat", i32 6}
!255 = !{!"SubgroupSize", i32 0}
!256 = !{!"taskInfo", !257, !252, !253, !255}
!257 = !{!"MaxNumOfOutputs", i32 0}
!258 = !{!"NBarrierCnt", i32 0}
!259 = !{!"rtInfo", !260, !261, !262, !263, !264, !265, !266, !267, !268, !269}
!260 = !{!"RayQueryAllocSizeInBytes", i32 0}
!261 = !{!"NumContinuations", i32 0}
!262 = !{!"RTAsyncStackAddrspace", i32 -1}
!263 = !{!"RTAsyncStackSurfaceStateOffset", i1* null}
!264 = !{!"SWHotZoneAddrspace", i32 -1}
!265 = !{!"SWHotZoneSurfaceStateOffset", i1* null}
!266 = !{!"SWStackAddrspace", i32 -1}
!267 = !{!"SWStackSurfaceStateOffset", i1* null}
!268 = !{!"RTSyncStackAddrspace", i32 -1}
!269 = !{!"RTSyncStackSurfaceStateOffset", i1* null}
!270 = !{!"CurUniqueIndirectIdx", i32 0}
!271 = !{!"inlineDynTextures"}
!272 = !{!"inlineResInfoData"}
!273 = !{!"immConstant", !274, !275, !276}
!274 = !{!"data"}
!275 = !{!"sizes"}
!276 = !{!"zeroIdxs"}
!277 = !{!"inlineConstantBuffers"}
!278 = !{!"inlineGlobalBuffers"}
!279 = !{!"GlobalPointerProgramBinaryInfos"}
!280 = !{!"ConstantPointerProgramBinaryInfos"}
!281 = !{!"GlobalBufferAddressRelocInfo"}
!282 = !{!"ConstantBufferAddressRelocInfo"}
!283 = !{!"forceLscCacheList"}
!284 = !{!"SrvMap"}
!285 = !{!"RasterizerOrderedByteAddressBuffer"}
!286 = !{!"MinNOSPushConstantSize", i32 0}
!287 = !{!"inlineProgramScopeOffsets"}
!288 = !{!"shaderData", !289}
!289 = !{!"numReplicas", i32 0}
!290 = !{!"URBInfo", !291, !292, !293}
!291 = !{!"has64BVertexHeaderInput", i1 false}
!292 = !{!"has64BVertexHeaderOutput", i1 false}
!293 = !{!"hasVertexHeader", i1 true}
!294 = !{!"UseBindlessImage", i1 false}
!295 = !{!"enableRangeReduce", i1 false}
!296 = !{!"allowMatchMadOptimizationforVS", i1 false}
!297 = !{!"disableMemOptforNegativeOffsetLoads", i1 false}
!298 = !{!"enableThreeWayLoadSpiltOpt", i1 false}
!299 = !{!"statefulResourcesNotAliased", i1 false}
!300 = !{!"disableMixMode", i1 false}
!301 = !{!"PrivateMemoryPerFG", !302, !303}
!302 = !{!"PrivateMemoryPerFGMap[0]", void (float addrspace(1)*, float addrspace(1)*, float addrspace(1)*, i32, i32, float, <8 x i32>, <8 x i32>, <3 x i32>, i16, i16, i16, i8*, i32, i32, i32)* @sgemm}
!303 = !{!"PrivateMemoryPerFGValue[0]", i32 0}
!304 = !{!"capabilities", !305}
!305 = !{!"globalVariableDecorationsINTEL", i1 false}
!306 = !{!"m_ShaderResourceViewMcsMask", !307, !308}
!307 = !{!"m_ShaderResourceViewMcsMaskVec[0]", i64 0}
!308 = !{!"m_ShaderResourceViewMcsMaskVec[1]", i64 0}
!309 = !{!"computedDepthMode", i32 0}
!310 = !{!"isHDCFastClearShader", i1 false}
!311 = !{void (float addrspace(1)*, float addrspace(1)*, float addrspace(1)*, i32, i32, float, <8 x i32>, <8 x i32>, <3 x i32>, i16, i16, i16, i8*, i32, i32, i32)* @sgemm, !312}
!312 = !{!313, !314, !328}
!313 = !{!"function_type", i32 0}
!314 = !{!"implicit_arg_desc", !315, !316, !317, !318, !319, !320, !321, !322, !324, !326}
!315 = !{i32 0}
!316 = !{i32 1}
!317 = !{i32 6}
!318 = !{i32 7}
!319 = !{i32 8}
!320 = !{i32 9}
!321 = !{i32 12}
!322 = !{i32 14, !323}
!323 = !{!"explicit_arg_num", i32 0}
!324 = !{i32 14, !325}
!325 = !{!"explicit_arg_num", i32 1}
!326 = !{i32 14, !327}
!327 = !{!"explicit_arg_num", i32 2}
!328 = !{!"sub_group_size", i32 16}
!329 = !{i32 2, i32 0}
!330 = !{!"Debian clang version 14.0.6"}
!331 = distinct !DISubprogram(name: "sgemm", scope: null, file: !1, line: 13, type: !332, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, templateParams: !339, retainedNodes: !339)
!332 = !DISubroutineType(types: !333)
!333 = !{null, !334, !334, !337, !338, !338, !336}
!334 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !335, size: 64)
!335 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !336)
!336 = !DIBasicType(name: "float", size: 32, encoding: DW_ATE_float)
!337 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !336, size: 64)
!338 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!339 = !{}
!340 = !DILocation(line: 13, scope: !331)
!341 = !DILocalVariable(name: "a", arg: 1, scope: !331, file: !1, line: 13, type: !334)
!342 = !DILocation(line: 0, scope: !331)
!343 = !DILocalVariable(name: "b", arg: 2, scope: !331, file: !1, line: 13, type: !334)
!344 = !DILocalVariable(name: "c", arg: 3, scope: !331, file: !1, line: 13, type: !337)
!345 = !DILocalVariable(name: "n", arg: 4, scope: !331, file: !1, line: 14, type: !338)
!346 = !DILocalVariable(name: "k", arg: 5, scope: !331, file: !1, line: 14, type: !338)
!347 = !DILocalVariable(name: "alpha", arg: 6, scope: !331, file: !1, line: 14, type: !336)
!348 = !DILocation(line: 16, column: 15, scope: !331)
!349 = !DILocation(line: 16, column: 32, scope: !331)
!350 = !DILocation(line: 34, column: 20, scope: !351)
!351 = distinct !DILexicalBlock(scope: !352, file: !1, line: 33, column: 9)
!352 = distinct !DILexicalBlock(scope: !353, file: !1, line: 33, column: 9)
!353 = distinct !DILexicalBlock(scope: !354, file: !1, line: 31, column: 34)
!354 = distinct !DILexicalBlock(scope: !355, file: !1, line: 31, column: 5)
!355 = distinct !DILexicalBlock(scope: !331, file: !1, line: 31, column: 5)
!356 = !DILocalVariable(name: "row", scope: !331, file: !1, line: 16, type: !338)
!357 = !DILocation(line: 17, column: 15, scope: !331)
!358 = !DILocation(line: 17, column: 32, scope: !331)
!359 = !DILocalVariable(name: "col", scope: !331, file: !1, line: 17, type: !338)
!360 = !DILocalVariable(name: "acc", scope: !331, file: !1, line: 18, type: !361)
!361 = !DICompositeType(tag: DW_TAG_array_type, baseType: !336, size: 2048, elements: !362)
!362 = !{!363, !363}
!363 = !DISubrange(count: 8, lowerBound: 0)
!364 = !DILocalVariable(name: "p", scope: !365, file: !1, line: 20, type: !338)
!365 = distinct !DILexicalBlock(scope: !331, file: !1, line: 20, column: 5)
!366 = !DILocation(line: 0, scope: !365)
!367 = !DILocation(line: 20, column: 23, scope: !368)
!368 = distinct !DILexicalBlock(scope: !365, file: !1, line: 20, column: 5)
!369 = !DILocation(line: 20, column: 5, scope: !365)
!370 = !DILocalVariable(name: "i", scope: !371, file: !1, line: 22, type: !338)
!371 = distinct !DILexicalBlock(scope: !372, file: !1, line: 22, column: 9)
!372 = distinct !DILexicalBlock(scope: !368, file: !1, line: 20, column: 33)
!373 = !DILocation(line: 0, scope: !371)
!374 = !DILocation(line: 26, column: 41, scope: !375)
!375 = distinct !DILexicalBlock(scope: !376, file: !1, line: 25, column: 13)
!376 = distinct !DILexicalBlock(scope: !377, file: !1, line: 25, column: 13)
!377 = distinct !DILexicalBlock(scope: !378, file: !1, line: 22, column: 38)
!378 = distinct !DILexicalBlock(scope: !371, file: !1, line: 22, column: 9)
!379 = !DILocation(line: 26, column: 45, scope: !375)
!380 = !DILocation(line: 26, column: 37, scope: !375)
!381 = !DILocation(line: 23, column: 38, scope: !377)
!382 = !DILocation(line: 23, column: 26, scope: !377)
!383 = !DILocalVariable(name: "left", scope: !377, file: !1, line: 23, type: !336)
!384 = !DILocation(line: 0, scope: !377)
!385 = !DILocalVariable(name: "j", scope: !376, file: !1, line: 25, type: !338)
!386 = !DILocation(line: 0, scope: !376)
!387 = !DILocation(line: 26, column: 27, scope: !375)
!388 = !DILocation(line: 23, column: 33, scope: !377)
!389 = !DILocation(line: 20, column: 29, scope: !368)
!390 = distinct !{!390, !391}
!391 = !{!"llvm.loop.unroll.disable"}
!392 = !DILocation(line: 34, column: 48, scope: !351)
!393 = !DILocalVariable(name: "i", scope: !355, file: !1, line: 31, type: !338)
!394 = !DILocation(line: 0, scope: !355)
!395 = !DILocalVariable(name: "j", scope: !352, file: !1, line: 33, type: !338)
!396 = !DILocation(line: 0, scope: !352)
!397 = !DILocation(line: 34, column: 25, scope: !351)
!398 = !DILocation(line: 34, column: 29, scope: !351)
!399 = !DILocation(line: 34, column: 13, scope: !351)
!400 = !DILocation(line: 34, column: 40, scope: !351)
!401 = !DILocation(line: 36, column: 1, scope: !331)
