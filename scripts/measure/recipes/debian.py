"""The projects that come from Debian's binary packages."""

from __future__ import annotations

from measure.recipes.kinds import ADJUST, HELD_OUT, Project, Recipe, defines, file, string


def _called(name: str, headers: str, body: str, targets: str, options: str = "") -> Recipe:
    """Call a library's functions on `data[i]`, as its users' element-wise kernels do."""
    includes = "".join(f"#include <pyopencl-{header}>\n" for header in headers.split())
    caller = f"""{includes}kernel void {name}(global float4 *data, int n) {{
    int i = get_global_id(0);
    {body}
}}
"""
    return Recipe(name, (), name, targets, options, caller)


def _gemm(name: str, targets: str, macros: str) -> Recipe:
    parts = ("#ifndef PRECISION", "#ifndef GEMMK", "void Xgemm(")
    return Recipe(name, parts, "Xgemm", targets, defines(macros))


def _blas(name: str, kernel: str, targets: str, macros: str) -> Recipe:
    parts = ("#ifndef PRECISION", f"void {kernel}(")
    return Recipe(name, parts, kernel, targets, defines(macros))


def _winograd(name: str, kernel: str, targets: str) -> Recipe:
    return Recipe(name, ("FP16_STORAGE", f"void {kernel}("), kernel, targets)


def _fractal(name: str, formula: str, targets: str, macros: str) -> Recipe:
    """Join the fast engine with one formula, as Mandelbulber's host code does."""
    headers = "cl_kernel_include_headers object_type_cl object_data_cl primitives_cl render_data_cl"
    helpers = "basic_foldings compute_fractal calculate_distance normal_vector projection_3d"
    parts = (
        *(f"opencl/{each}.h" for each in headers.split()),
        f"formula/opencl/{formula}.cl",
        *(f"opencl/engines/{each}.cl" for each in (*helpers.split(), "fast_engine")),
    )
    function = formula.title().replace("_", "") + "Iteration"
    return Recipe(name, parts, "fractal3D", targets, defines(f"FORMULA_ITER_0={function} {macros}"))


def _scattering(name: str, sources: str, call: str, targets: str, options: str = "") -> Recipe:
    """Evaluate a model of sasmodels at `q[i]`, with the parameters in `p`."""
    parts = ("kernel_header.c", *(f"models/{each}.c" for each in sources.split()))
    caller = f"""
kernel void {name}(global double *q, constant double *p, int n) {{
    int i = get_global_id(0);
    double f1 = 0, f2 = 0, sum = 0;
    for (int k = 0; k < n; k++, p += 16) {{ {call}; sum += p[15] * (f1 + f2); }}
    q[i] = sum;
}}
"""
    return Recipe(name, parts, name, targets, options, caller)


def _counters(family: str, shape: str, targets: str) -> Recipe:
    """Fill a column with the numbers of one of Random123's generators."""
    return Recipe(family, (), family, targets, caller=_COUNTERS.format(family=family, shape=shape))


def _parameters(count: int) -> str:
    return ", ".join(f"p[{each}]" for each in range(count))


_HASHCAT = "-I{folder} -cl-std=CL1.2 -w " + defines(
    "KERNEL_STATIC INCLUDE_PATH={folder} XM2S(x)=#x M2S(x)=XM2S(x) LOCAL_MEM_TYPE=1 VENDOR_ID=8 "
    "CUDA_ARCH=0 HAS_ADD=0 HAS_ADDC=0 HAS_SUB=0 HAS_SUBC=0 HAS_VADD=0 HAS_VPERM=0 VECT_SIZE=1 "
    "DEVICE_TYPE=4 DGST_R0=0 DGST_R1=1 DGST_R2=2 DGST_R3=3 DGST_ELEM=16 KERN_TYPE=0 "
    "ATTACK_EXEC=11 ATTACK_KERN=3 ATTACK_MODE=3"
)
_OPENCV = ("imgproc", "photo", "video")
_DIS = defines("DIS_BORDER_SIZE=16 DIS_PATCH_SIZE=8 DIS_PATCH_STRIDE=4")
_TAPS = "DIG(0.0625f)DIG(0.25f)DIG(0.375f)DIG(0.25f)DIG(0.0625f)"
_FLOAT4 = "T=float4 T1=float cn=4"
_GAUSS = defines(f"BORDER_REFLECT_101 KERNEL_MATRIX_X={_TAPS} KERNEL_MATRIX_Y={_TAPS}")
_PYRAMID = defines(
    f"{_FLOAT4} FT=float4 convertToT=noconvert convertToFT=noconvert kercn=1 fdepth=5 "
    "BORDER_REFLECT_101 LOCAL_SIZE=64"
)
_FILTER = defines(
    "cn=4 ANCHOR_X=1 ANCHOR_Y=1 KERNEL_SIZE_X=3 KERNEL_SIZE_Y=3 PX_LOAD_VEC_SIZE=4 "
    "PX_LOAD_NUM_PX=1 PX_PER_WI_X=2 PX_PER_WI_Y=2 PRIV_DATA_WIDTH=4 BORDER_REPLICATE "
    "PX_LOAD_X_ITERATIONS=4 PX_LOAD_Y_ITERATIONS=4 srcT=uchar4 srcT1=uchar dstT=uchar4 dstT1=uchar "
    "WT=float4 WT1=float convertToWT=convert_float4 convertToDstT=convert_uchar4_sat_rte "
    f"COEFF={_TAPS}{_TAPS}"
)
_MEANS = defines(
    "OP_CALC_FASTNLMEANS TEMPLATE_SIZE=7 SEARCH_SIZE=21 TEMPLATE_SIZE2=3 SEARCH_SIZE2=10 cn=4 "
    "psz=4 BLOCK_COLS=32 BLOCK_ROWS=32 CTA_SIZE=256 pixel_t=uchar4 int_t=int4 wlut_t=int4 "
    "weight_t=int4 sum_t=int4 convert_weight_t=convert_int4 convert_sum_t=convert_int4 "
    "convert_int_t=convert_int4 convert_pixel_t=convert_uchar4"
)
_SUBROUTINES = "-igc_opts 'FunctionControl=2'"
_STACK_CALLS = "-igc_opts 'FunctionControl=3'"
_LARGE = "-cl-intel-256-GRF-per-thread"
_BESSEL = (
    "global cdouble_t *z = (global cdouble_t *)data; cdouble_t a, b; "
    "bessel_j_complex(n, z[i], &a, &b); z[i] = a; z[i + n] = b;"
)
_RANLUX = (
    "global ranluxcl_state_t *all = (global ranluxcl_state_t *)data; ranluxcl_state_t state; "
    "ranluxcl_download_seed(&state, all); "
    "for (int k = 1; k < n; k++) data[k * n + i] = ranluxcl32norm(&state); "
    "ranluxcl_upload_seed(&state, all);"
)
_BINS = defines("SIZE=4096 BINS=1024 NIMAGE=4096 WORKGROUP_SIZE=32 EPS=1e-6f")
_OPENMM = defines(
    "KERNEL=__kernel DEVICE= GLOBAL=__global LOCAL=__local LOCAL_ARG=__local RESTRICT=restrict "
    "GLOBAL_ID=get_global_id(0) GLOBAL_SIZE=get_global_size(0) LOCAL_ID=get_local_id(0) "
    "LOCAL_SIZE=get_local_size(0) mm_long=long mm_ulong=ulong SYNC_THREADS=barrier(3); "
    "MEM_FENCE=mem_fence(3); ATOMIC_ADD=atom_add trimTo3(v)=(v).xyz SQRT=sqrt RSQRT=rsqrt LOG=log "
    "EXP=exp SIN=sin COS=cos RECIP(v)=(1.0f/(v)) "
    + " ".join(
        f"{kind}{n}=float{n} make_{kind}{n}(v...)=((float{n})(v))"
        for kind in ("real", "mixed")
        for n in ("", 2, 3, 4)
    )
    + " make_float4(v...)=((float4)(v)) make_int4(v...)=((int4)(v))"
)
_CONSTRAINTS = defines(
    "NUM_ATOMS=1000 PADDED_NUM_ATOMS=1024 NUM_CCMA_ATOMS=500 NUM_CCMA_CONSTRAINTS=500 "
    "NUM_2_AVERAGE=10 NUM_3_AVERAGE=10 NUM_OUT_OF_PLANE=10 NUM_LOCAL_COORDS=10"
)
_MULTIPOLES = defines(
    "NUM_ATOMS=1000 PADDED_NUM_ATOMS=1024 PME_ORDER=5 GRID_SIZE_X=64 GRID_SIZE_Y=64 GRID_SIZE_Z=64 "
    "EPSILON_FACTOR=138.9f EWALD_ALPHA=3.1f SQRT_PI=1.7724539f"
)
_BESSEL_J1 = "lib/polevl lib/sas_J1 lib/gauss76"
_GRID = "-w -DVECTORISE_ALIGNED_ARRAYS=0 " + " ".join(
    f"-D{kind}_SIZE_{axis}={32 if (kind, axis) == ('GROUP', 'I') else 1}"
    for kind in ("VECTOR", "UNROLL", "GROUP", "TILE")
    for axis in "IJK"
)
_COUNTERS = """#include <Random123/{family}.h>
kernel void {family}(
    global {family}{shape}_ctr_t *data, global {family}{shape}_key_t *keys, int n) {{
    int i = get_global_id(0);
    for (int k = 0; k < n; k++) data[k * n + i] = {family}{shape}(data[i], keys[i]);
}}
"""
# The kernels are strings of a Python module, and three have one name.
_WAVELET_EDITS = (
    (r"(?s)(DFILTER|IFILTER)_KERNEL = '''\nvoid __kernel \w+", "_KERNEL = '''kernel void \\1"),
    (r"(?s)(?:(?<!\w)_KERNEL|CL_ARRAY_HEADER) = '''(.*?)'''|[^\n]", r"\1"),
)

PROJECTS = (
    Project("opencv", ADJUST, tuple(f"libopencv-{name}406" for name in _OPENCV), (
        string("dis", "dis_patch_inverse_search_fwd_2", "dg2/32 skl/32", _DIS),
        string("lk", "lkSparse", "pvc/32", defines("WAVE_SIZE=1 WSX=1 WSY=1")),
        string("median3", "medianFilter3", "dg2/32", defines(_FLOAT4)),
        string("median3u", "medianFilter3_u", "dg2/32 icllp/32",
                defines("T=float T1=float T4=float4 cn=1 USE_4OPT")),
        string("median5", "medianFilter5", "pvc/32 tgllp/16", defines("T=float3 T1=float cn=3")),
        string("gauss3", "gaussianBlur3x3_8UC1_cols16_rows2", "dg2/16 pvc/32 skl/16", _GAUSS),
        string("box", "boxFilter3x3_8UC1_cols16_rows2", "dg2/32",
                defines("BORDER_REPLICATE NORMALIZE")),
        string("laplacian", "laplacian3_8UC1_cols16_rows2", "tgllp/16 pvc/32",
                defines(f"BORDER_REPLICATE KERNEL_MATRIX={_TAPS}{_TAPS}")),
        string("pyramid", "pyrDown", "dg2/32", _PYRAMID),
        string("filter", "filter2DSmall", "dg2/32", _FILTER),
        string("means", "fastNlMeansDenoising", "pvc/32 tgllp/16", _MEANS),
        string("mog2", "mog2_kernel", "dg2/32", defines("CN=3 FL=0 NMIXTURES=5 SHADOW_DETECT")),
    ), libraries="usr/lib/*/libopencv_*.so.*"),
    Project("gegl", ADJUST, ("libgegl-0.4-0",), (
        string("denoise", "noise_reduction_cl", "dg2/32 pvc/32 tgllp/32"),
        string("motion", "cl_motion_blur_circular", "dg2/32 skl/32"),
        string("oilify", "kernel_oilify", "dg2/32"),
    ), libraries="usr/lib/*/gegl-0.4/gegl-common*.so"),
    Project("hashcat", ADJUST, ("hashcat-data",), (
        file("keccak", "m17800_a3-optimized.cl", "m17800_s04", "tgllp/16 pvc/32"),
        file("phpass", "m00400-optimized.cl", "m00400_loop", "dg2/32"),
        file("dcc2", "m02100-pure.cl", "m02100_loop", "pvc/32"),
        file("blake", "m00600_a3-optimized.cl", "m00600_s04", "pvc/32"),
    ), folder="usr/share/hashcat/OpenCL", options=_HASHCAT),
    Project("x264", ADJUST, ("libx264-164",), (
        string("modes", "mode_selection", "dg2/32 skl/32"),
        string("subpel", "subpel_refine", "tgllp/32"),
        string("motion", "hierarchical_motion", "dg2/32"),
        string("motioncalls", "hierarchical_motion", "tgllp/32", _SUBROUTINES),
        string("motionstack", "hierarchical_motion", "tgllp/16", _STACK_CALLS),
        string("subpelcalls", "subpel_refine", "skl/32", _SUBROUTINES),
        string("modeslarge", "mode_selection", "dg2/32", _LARGE),
    ), libraries="usr/lib/*/libx264.so.*"),
    Project("ffmpeg", ADJUST, ("libavfilter8",), (
        string("harris", "harris_response", "dg2/32"),
        string("refine", "refine_features", "tgllp/32"),
        string("weights", "weight_accum", "skl/32"),
        string("sums", "horiz_sum", "dg2/32"),
    ), libraries="usr/lib/*/libavfilter.so.*"),
    Project("pyopencl", ADJUST, ("python3-pyopencl",), (
        _called("bessel", "complex.h bessel-j-complex.cl", _BESSEL, "pvc/32",
                defines("PYOPENCL_DEFINE_CDOUBLE")),
        _called("ranlux", "ranluxcl.cl", _RANLUX, "dg2/32 pvc/32"),
        _called("ranluxstack", "ranluxcl.cl", _RANLUX, "skl/16", _STACK_CALLS),
    ), folder="usr/lib/python3/dist-packages/pyopencl/cl", options="-I{folder} -w"),
    Project("darktable", ADJUST, ("darktable",), (
        file("diffuse", "diffuse.cl", "diffuse_pde", "dg2/16 pvc/32 skl/16"),
        file("guide", "basic.cl", "guide_laplacians", "dg2/32 pvc/32"),
        file("colour", "basic.cl", "diffuse_color", "tgllp/32 pvc/32"),
        file("vng", "demosaic_vng.cl", "vng_interpolate", "dg2/32"),
        file("smooth", "demosaic_ppg.cl", "color_smoothing", "dg2/32 skl/32"),
        file("denoise", "denoiseprofile.cl", "denoiseprofile_decompose", "dg2/32 tgllp/32"),
        file("liquify", "liquify.cl", "warp_kernel", "dg2/32 pvc/32"),
    ), folder="usr/share/darktable/kernels", options="-I{folder} -w -cl-fast-relaxed-math"),
    Project("clblast", ADJUST, ("libclblast1",), (
        _gemm("sgemm", "dg2/16 pvc/32 skl/16",
              "PRECISION=32 MWG=64 NWG=64 KWG=16 MDIMC=8 NDIMC=8 MDIMA=8 NDIMB=8 KWI=2 VWM=4 "
              "VWN=4 SA=1 SB=1"),
        _gemm("dgemm", "pvc/16", "PRECISION=64 MWG=32 NWG=64 KWG=16 KWI=2 VWM=2 VWN=2"),
        _gemm("hgemm", "dg2/32", "PRECISION=16 MWG=64 NWG=64 KWG=16 KWI=1 VWM=4 VWN=2"),
        _blas("direct", "XgemmDirectTN", "pvc/32 tgllp/16", "PRECISION=32 WGD=32 KWID=2"),
        _blas("cdirect", "XgemmDirectNN", "tgllp/32", "PRECISION=3232 WGD=16"),
    ), libraries="usr/lib/*/libclblast.so.*"),
    Project("leela", ADJUST, ("leela-zero",), (
        _winograd("in", "in_transform", "dg2/32 pvc/32 skl/32"),
        _winograd("out", "out_transform_fused_bn", "dg2/32"),
        _winograd("fused", "out_transform_fused_bn_in", "dg2/32 tgllp/32"),
    ), libraries="usr/lib/leelaz/bin/leelaz", options=defines(
        "BOARD_SIZE=19 NUM_INTERSECTIONS=361 WINOGRAD_M=4 WINOGRAD_ALPHA=6 WTILES=5")),
    Project("pyfai", ADJUST, ("python3-pyfai",), (
        file("split", "ocl_lut_pixelsplit2.cl", "lut3", "dg2/32 tgllp/32", _BINS),
    ), folder="usr/lib/python3/dist-packages/pyFAI/resources/openCL", options="-I{folder} -w",
       empty_headers=("for_eclipse.h",)),
    Project("ufo", ADJUST, ("ufo-filters-data",), (
        file("reject", "med-mad-reject.cl", "outliersRej_MedMad_3x3x3_f32",
              "dg2/16 dg2/32 pvc/32 tgllp/16"),
        file("destripe", "destrip-sinogram.cl", "smooth_proj", "dg2/16 dg2/32 pvc/32 skl/16"),
        file("segment", "segment.cl", "render", "dg2/32 tgllp/32"),
        file("sinc", "dfi.cl", "dfi_sinc_kernel", "dg2/32 tgllp/32"),
    ), folder="usr/share/ufo", options="-I{folder} -w"),
    Project("xrt", ADJUST, ("python3-xrt",), (
        file("undulator", "undulator.cl", "undulator_nf", "dg2/32"),
        file("full", "undulator.cl", "undulator_full", "dg2/32 tgllp/32"),
        file("field", "undulator.cl", "custom_field", "dg2/32"),
        file("kirchhoff", "diffract.cl", "integrate_kirchhoff", "dg2/32"),
        file("laue", "materials.cl", "tt_laue_spherical_bent", "dg2/32 skl/32"),
        file("bragg", "materials.cl", "tt_bragg_plain_bent", "dg2/32"),
        file("amplitude", "materials.cl", "get_amplitude", "dg2/32"),
    ), folder="usr/lib/python3/dist-packages/xrt/backends/raycing", options="-w"),
    Project("mandelbulber", ADJUST, ("mandelbulber2-data",), (
        _fractal("bulb", "mandelbulb", "pvc/32", "ANALYTIC_DE ANALYTIC_LOG_DE"),
        _fractal("delta", "quaternion", "dg2/32 pvc/32", "DELTA_DE DELTA_LOG_DE"),
        _fractal("box", "mandelbox_smooth", "dg2/32 pvc/32",
                 "DELTA_DE DELTA_LINEAR_DE"),
    ), folder="usr/share/mandelbulber2",
       options="-I{folder}/opencl -w -cl-single-precision-constant -DOPENCL_KERNEL_CODE"),
    Project("sasmodels", ADJUST, ("python3-sasmodels",), (
        _scattering("crystal", "lib/sas_3j1x_x lib/gauss150 lib/sphere_form bcc_paracrystal",
                    f"f1 = Iq(q[i], {_parameters(5)})", "pvc/32 skl/16"),
        _scattering("capped", f"{_BESSEL_J1} capped_cylinder",
                    f"Fq(q[i], &f1, &f2, {_parameters(5)})", "pvc/32"),
        _scattering("shell", "lib/gauss76 core_shell_parallelepiped",
                    f"Fq(q[i], &f1, &f2, {_parameters(11)})", "pvc/32 skl/16"),
        _scattering("flexible", f"{_BESSEL_J1} lib/wrc_cyl flexible_cylinder_elliptical",
                    f"f1 = Iq(q[i], {_parameters(6)})", "pvc/32"),
    ), folder="usr/lib/python3/dist-packages/sasmodels", options="-w -DFLOAT_SIZE=8"),
    Project("openmm", ADJUST, ("libopenmm-plugins",), (
        string("settle", "applySettleToPositions", "dg2/32", _CONSTRAINTS),
        string("velocities", "applySettleToVelocities", "dg2/32 icllp/32", _CONSTRAINTS),
        string("shake", "applyShakeToPositions", "dg2/32", _CONSTRAINTS),
        string("distribute", "distributeVirtualSiteForces", "dg2/32 pvc/32", _CONSTRAINTS),
        string("potential", "computeFixedPotentialFromGrid", "dg2/32 pvc/32", _MULTIPOLES),
    ), libraries="usr/lib/*/openmm/plugins/*OpenCL.so", options=f"-w {_OPENMM}"),
    Project("einstein", ADJUST, ("pocl-tests",), (
        file("first", "ML_BSSN_CL_RHS1.cl", "ML_BSSN_CL_RHS1", "pvc/16 skl/8"),
        file("second", "ML_BSSN_CL_RHS2.cl", "ML_BSSN_CL_RHS2", "pvc/16"),
    ), folder="usr/share/pocl-tests/examples/EinsteinToolkit", options=_GRID),
    Project("mygemm", ADJUST, ("pocl-tests",), (
        file("blocks", "matrix1.cl", "myGEMM6", "dg2/16 dg2/32 pvc/32 tgllp/16",
              defines("MYGEMM6 TSM=128 TSN=128 TSK=16")),
    ), folder="usr/share/pocl-tests/examples/matrix1", options="-w"),
    Project("pyrit", ADJUST, ("piglit",), (
        file("key", "pyrit-wpa-psk.cl", "opencl_pmk_kernel", "dg2/32 pvc/32 skl/32"),
    ), folder="usr/lib/x86_64-linux-gnu/piglit/tests/cl/program/execute", options="-w"),
    Project("fosphor", ADJUST, ("libgnuradio-fosphor3.9.0",), (
        string("fft512", "fft1D_512", "dg2/32"),
        string("fft1024", "fft1D_1024", "dg2/32 pvc/32 tgllp/32"),
    ), libraries="usr/lib/*/libgnuradio-fosphor.so.*", options="-w"),
    Project("silx", ADJUST, ("python3-silx",), (
        file("sort", "bitonic.cl", "bsort_vertical", "dg2/32"),
        Recipe("median", ("bitonic.cl", "medfilt.cl"), "medfilt2d", "dg2/32 pvc/32"),
        file("project", "proj.cl", "forward_kernel_cpu", "dg2/32"),
    ), folder="usr/lib/python3/dist-packages/silx/resources/opencl", options="-w"),
    Project("random123", ADJUST, ("librandom123-dev",), (
        _counters("threefry", "4x64", "dg2/32"),
        _counters("philox", "4x64", "dg2/32 skl/32"),
    ), folder="usr/include", options="-I{folder} -w"),
    Project("onednn", ADJUST, ("libdnnl2",), (
        string("plain", "gen9_gemm_nocopy_f32", "dg2/16 pvc/16 skl/16",
                defines("WITH_K_UNROLL UNROLL_K=128")),
        string("both", "gen9_gemm_nocopy_f32", "dg2/16 tgllp/16", "-DTRANS_A -DTRANS_B"),
    ), libraries="usr/lib/*/libdnnl.so.*", options="-I{folder} -w -DDT_F32=1",
       empty_headers=("gpu/ocl/ocl_post_ops.h", "gpu/ocl/ocl_types.h")),
    Project("dtcwt", HELD_OUT, ("python3-dtcwt",), (
        file("decimate", "lowlevel.py", "DFILTER", "dg2/32 pvc/32 tgllp/32"),
        file("interpolate", "lowlevel.py", "IFILTER", "dg2/32 pvc/32 skl/32"),
    ), folder="usr/lib/python3/dist-packages/dtcwt/opencl", options="-w", edits=_WAVELET_EDITS),
)  # fmt: skip
