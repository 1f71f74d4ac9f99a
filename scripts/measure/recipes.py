"""The production kernels: where Debian keeps each one, and how it is built.

A project is either adjusted on or held out, as a whole.  Targets read "device/SIMD width"; most
force a width at which the kernel spills.
"""

from __future__ import annotations

from dataclasses import dataclass

ADJUST, HELD_OUT = "adjust", "held-out"


@dataclass(frozen=True)
class Recipe:
    name: str
    # Joined in this order: files of the project's folder or, where the sources are strings of a
    # library, a text that each of the strings contains.
    parts: tuple[str, ...]
    kernel: str
    targets: str
    options: str = ""


@dataclass(frozen=True)
class Project:
    name: str
    group: str
    packages: tuple[str, ...]
    recipes: tuple[Recipe, ...]
    folder: str = ""  # of sources and headers, in the unpacked packages
    libraries: str = ""  # a pattern for the files whose strings are the sources
    options: str = ""  # "{folder}" is the project's folder


def _file(name: str, file: str, kernel: str, targets: str, options: str = "") -> Recipe:
    return Recipe(name, (file,), kernel, targets, options)


def _string(name: str, kernel: str, targets: str, options: str = "") -> Recipe:
    return Recipe(name, (f"void {kernel}",), kernel, targets, options)


def _defines(text: str) -> str:
    return " ".join(f"-D{word}" for word in text.split())


def _gemm(name: str, targets: str, defines: str) -> Recipe:
    parts = ("#ifndef PRECISION", "#ifndef GEMMK", "void Xgemm(")
    return Recipe(name, parts, "Xgemm", targets, _defines(defines))


def _blas(name: str, kernel: str, targets: str, defines: str) -> Recipe:
    parts = ("#ifndef PRECISION", f"void {kernel}(")
    return Recipe(name, parts, kernel, targets, _defines(defines))


_HASHCAT = "-I{folder} -cl-std=CL1.2 -w " + _defines(
    "KERNEL_STATIC INCLUDE_PATH={folder} XM2S(x)=#x M2S(x)=XM2S(x) LOCAL_MEM_TYPE=1 VENDOR_ID=8 "
    "CUDA_ARCH=0 HAS_ADD=0 HAS_ADDC=0 HAS_SUB=0 HAS_SUBC=0 HAS_VADD=0 HAS_VPERM=0 VECT_SIZE=1 "
    "DEVICE_TYPE=4 DGST_R0=0 DGST_R1=1 DGST_R2=2 DGST_R3=3 DGST_ELEM=16 KERN_TYPE=0 "
    "ATTACK_EXEC=11 ATTACK_KERN=3 ATTACK_MODE=3"
)
_DIS = _defines("DIS_BORDER_SIZE=16 DIS_PATCH_SIZE=8 DIS_PATCH_STRIDE=4")
_TAPS = "DIG(0.0625f)DIG(0.25f)DIG(0.375f)DIG(0.25f)DIG(0.0625f)"

PROJECTS = (
    Project("opencv", ADJUST, ("libopencv-imgproc406", "libopencv-video406"), (
        _string("dis", "dis_patch_inverse_search_fwd_2", "dg2/32 skl/32", _DIS),
        _string("lk", "lkSparse", "dg2/16 pvc/32", _defines("WAVE_SIZE=1 WSX=1 WSY=1")),
        _string("median3", "medianFilter3", "dg2/32", _defines("T=float4 T1=float cn=4")),
        _string("median5", "medianFilter5", "skl/32 pvc/16", _defines("T=float4 T1=float cn=4")),
        _string("gauss5", "gaussianBlur5x5_8UC1_cols4", "dg2/32 pvc/32",
                _defines(f"BORDER_REFLECT_101 KERNEL_MATRIX_X={_TAPS} KERNEL_MATRIX_Y={_TAPS}")),
        _string("laplacian", "laplacian3_8UC1_cols16_rows2", "tgllp/16 pvc/32",
                _defines(f"BORDER_REPLICATE KERNEL_MATRIX={_TAPS}{_TAPS}")),
        _string("warp", "warpPerspective_cubic_8u", "dg2/32", _defines("ST=float")),
        _string("moments", "moments", "tgllp/32", _defines("TILE_SIZE=32")),
        _string("flow", "updateMatrices", "dg2/32", _defines("polyN=5")),
        _string("mog2", "mog2_kernel", "dg2/32", _defines("CN=3 FL=0 NMIXTURES=5 SHADOW_DETECT")),
    ), libraries="usr/lib/*/libopencv_*.so.*"),
    Project("hashcat", ADJUST, ("hashcat-data",), (
        _file("md5", "m00000_a1-optimized.cl", "m00000_m04", "dg2/32"),
        _file("keccak", "m17800_a3-optimized.cl", "m17800_s04", "tgllp/16 pvc/32"),
        _file("sha256", "m01400_a3-optimized.cl", "m01400_s16", "dg2/32"),
        _file("phpass", "m00400-optimized.cl", "m00400_loop", "skl/32"),
        _file("dcc2", "m02100-pure.cl", "m02100_loop", "pvc/32"),
    ), folder="usr/share/hashcat/OpenCL", options=_HASHCAT),
    Project("gegl", ADJUST, ("libgegl-0.4-0",), (
        _string("blur", "kernel_box_blur_fast", "dg2/32 pvc/32"),
        _string("denoise", "noise_reduction_cl", "dg2/32 pvc/32 tgllp/16"),
        _string("snn", "snn_mean", "dg2/32"),
        _string("motion", "cl_motion_blur_circular", "tgllp/32"),
    ), libraries="usr/lib/*/gegl-0.4/gegl-common*.so"),
    Project("silx", ADJUST, ("python3-silx",), (
        _file("project", "proj.cl", "forward_kernel_cpu", "dg2/32 pvc/32"),
        _file("backproject", "backproj.cl", "backproj_cpu_kernel", "dg2/32 skl/32"),
    ), folder="usr/lib/python3/dist-packages/silx/resources/opencl", options="-I{folder}"),
    Project("darktable", HELD_OUT, ("darktable",), (
        _file("diffuse", "diffuse.cl", "diffuse_pde", "dg2/16 pvc/32 skl/16"),
        _file("guide", "basic.cl", "guide_laplacians", "dg2/32 pvc/32"),
        _file("colour", "basic.cl", "diffuse_color", "tgllp/32"),
        _file("balance", "extended.cl", "colorbalancergb", "dg2/32"),
        _file("solve", "guided_filter.cl", "guided_filter_solve", "dg2/32"),
        _file("assemble", "locallaplacian.cl", "laplacian_assemble", "tgllp/32"),
        _file("vng", "demosaic_vng.cl", "vng_interpolate", "dg2/32"),
        _file("ppg", "demosaic_ppg.cl", "pre_median", "dg2/32"),
        _file("markesteijn", "demosaic_markesteijn.cl", "markesteijn_interpolate_green",
              "dg2/32 pvc/32"),
        _file("lanczos", "basic.cl", "lens_distort_lanczos3", "tgllp/32"),
    ), folder="usr/share/darktable/kernels", options="-I{folder} -w -cl-fast-relaxed-math"),
    Project("clblast", HELD_OUT, ("libclblast1",), (
        _gemm("sgemm", "dg2/16 pvc/32 skl/16",
              "PRECISION=32 MWG=64 NWG=64 KWG=16 MDIMC=8 NDIMC=8 MDIMA=8 NDIMB=8 KWI=2 VWM=4 "
              "VWN=4 SA=1 SB=1"),
        _gemm("dgemm", "pvc/32", "PRECISION=64 MWG=32 NWG=64 KWG=16 KWI=2 VWM=2 VWN=2"),
        _gemm("hgemm", "dg2/32", "PRECISION=16 MWG=64 NWG=64 KWG=16 KWI=1 VWM=4 VWN=2"),
        _blas("direct", "XgemmDirectTN", "dg2/32 pvc/32", "PRECISION=32 WGD=32 KWID=2"),
        _blas("cdirect", "XgemmDirectNN", "tgllp/32", "PRECISION=3232 WGD=16"),
        _blas("gemv", "XgemvFast", "dg2/32 pvc/32", "PRECISION=3232 WGS2=16 WPT2=16 VW2=4"),
        _blas("invert", "TripleMatMul16Part1Lower", "dg2/32 pvc/32",
              "PRECISION=3232 ROUTINE_INVERT"),
    ), libraries="usr/lib/*/libclblast.so.*"),
    Project("pyfai", HELD_OUT, ("python3-pyfai",), (
        _file("split", "ocl_lut_pixelsplit.cl", "lut3", "dg2/32 pvc/32",
              _defines("BINS=1024 NIMAGE=4096 WORKGROUP_SIZE=32 EPS=1e-6f")),
        _file("histogram", "ocl_hist_pixelsplit.cl", "integrate1", "tgllp/32",
              _defines("BINS=1024 NIMAGE=4096 WORKGROUP_SIZE=32 EPS=1e-6f")),
        _file("spline", "ocl_bispev.cl", "bispev", "dg2/32"),
    ), folder="usr/lib/python3/dist-packages/pyFAI/resources/openCL", options="-I{folder} -w"),
)  # fmt: skip
