"""The projects that come from wheels of the Python Package Index."""

from __future__ import annotations

from measure.recipes.kinds import ADJUST, HELD_OUT, Origin, Project, Recipe, defines, file, string


def _projector(name: str, number: str, kernel: str, targets: str, macros: str) -> Recipe:
    parts = ("general_opencl_functions.h", "opencl_functions_orth3D.h", f"projectorType{number}.cl")
    return Recipe(name, parts if "ORTH" in macros else parts[::2], kernel, targets, defines(macros))


def _wave(name: str, suffix: str, kernel: str, targets: str) -> Recipe:
    return Recipe(name, (f"_indexing{suffix}.h", f"_gpu_kernel{suffix}.c"), kernel, targets)


def _transit(name: str, kernel: str, targets: str) -> Recipe:
    return Recipe(name, ("orbits.cl", "ma_quadratic.cl"), kernel, targets)


def _structs(**fields: str) -> str:
    return "".join(f"typedef struct {{ {each}; }} {name};" for name, each in fields.items())


_OMEGA = "-w -cl-single-precision-constant " + defines(
    "OPENCL USEMAD USEIMAGES LOCAL_SIZE=16 LOCAL_SIZE2=16 LOCAL_SIZE3=1 CAST=float NBINS=1 "
    "STYPE=0 NSUBSETS=1"
)
_OMEGA_MEANS = defines(
    "NLM_ NLTYPE=1 SWINDOWX=2 SWINDOWY=2 SWINDOWZ=2 PWINDOWX=1 PWINDOWY=1 PWINDOWZ=1"
)
_TISSUE = _structs(
    DataPoint="float delta_weight, x, y, z; uint photonID; int solidID, surfaceID",
    Material="float mu_s, mu_a, mu_t, g, n, albedo",
    Photon="float3 position, direction, er; float weight; uint materialID; "
    "int solidID, lastIntersectedDetectorID; uint ID",
    Solid="float3 bbox_min, bbox_max; uint firstSurfaceID, lastSurfaceID",
    SolidCandidate="float distance; uint solidID",
    Surface="uint firstPolygonID, lastPolygonID, insideMaterialID, outsideMaterialID; "
    "int insideSolidID, outsideSolidID; uint toSmooth, isDetector; float detectorCosine",
    Triangle="uint vertexIDs[3]; float3 normal",
    Vertex="float3 position, normal",
)
_MCX = "-w " + defines("MCX_USE_NATIVE MED_TYPE=1 MCX_MEDIA_BYTE USE_ATOMIC MCX_SRC_PENCIL")
_PIV = "-w " + defines(
    "KERNEL=kernel GLOBAL_MEM=global LOCAL_MEM=local WITHIN_KERNEL= SIZE_T=size_t "
    "LOCAL_BARRIER=barrier(3)"
)
_RENDERER = "-w -I{folder} " + defines(
    "maxSteps=200 __QUALIFIER_CONSTANT=constant SAMPLER_FILTER=CLK_FILTER_LINEAR"
)
_MAPS = (
    "Vx Vy Vz Sigmaxx Sigmayy Sigmazz Sigmaxy Sigmaxz Sigmayz Pressure Pressure_gx Pressure_gy "
    "Pressure_gz"
)
_GRID = (
    "N1 N2 N3 SizeCorrI SizeCorrJ SizeCorrK PML_Thickness NumberSources LengthSource ZoneCount "
    "SizePMLxp1 SizePMLyp1 SizePMLzp1 SizePML SizePMLxp1yp1zp1 SizePMLxp1yp1 NumberSensors "
    "TimeSteps SelRMSorPeak SelMapsRMSPeak NumberSelRMSPeakMaps SelMapsSensors "
    "NumberSelSensorMaps SensorSubSampling SensorStart"
)
_WAVE_SIZES = (
    *_GRID.split(),
    *(f"Limit_{axis}_{end}_PML" for end in ("low", "up") for axis in "IJK"),
    *(f"Index{kind}_{each}" for kind in ("RMSPeak", "Sensor") for each in _MAPS.split()),
)
# BabelViscoFDTD's host code writes the problem's sizes into the source.  These are arbitrary.
_WAVE = (
    "".join(f"constant ulong {name} = {101 + 2 * n};" for n, name in enumerate(_WAVE_SIZES))
    + "".join(
        f"constant float gpu{name}{half}pr[13] = {{1, 2, 3}};"
        for name in ("InvDXDTplus", "DXDTminus")
        for half in ("", "hp")
    )
    + "constant float DT = 1e-7f;\n"
)

PROJECTS = (
    Project("babelviscofdtd", HELD_OUT, ("babelviscofdtd==1.2.7",), (
        _wave("plane", "2D", "MAIN_1_StressKernel", "dg2/32 pvc/32 skl/32"),
        _wave("stress", "", "MAIN_1_StressKernel", "dg2/32 pvc/32 tgllp/32"),
        _wave("particle", "", "MAIN_1_ParticleKernel", "dg2/32 pvc/32"),
    ), Origin.WHEEL, "BabelViscoFDTD", options="-w -DOPENCL -DmexType=float",
       edits=((r"\A", _WAVE), (r"\b(__)?kernel (?=void (?!{kernel}))", "static "))),
    Project("dpivsoft", ADJUST, ("dpivsoft==0.16.0",), (
        file("median", "median_filter.cl", "Median_Filter", "dg2/32 skl/32"),
        file("normalized", "normalized_median_filter.cl", "Normalized_Median_Filter",
             "dg2/32 tgllp/32"),
    ), Origin.WHEEL, "dpivsoft/GPU_Kernels", options=_PIV, edits=((r"\$\{\w+\}", "64"),)),
    Project("gputools", ADJUST, ("gputools==0.3.1",), (
        file("test", "nlmeans.cl", "run2dTest", "dg2/32 skl/32"),
        file("fixed", "nlmeans.cl", "run2d_FIXED", "dg2/32 tgllp/16"),
        file("shared", "nlmeans.cl", "run2d_SHARED", "dg2/32 tgllp/32"),
    ), Origin.WHEEL, "gputools/denoise/kernels", options="-w -DFS=2 -DBS=3"),
    Project("mcx", ADJUST, ("pmcxcl==0.7.5", "pmmc==0.3.12"), (
        string("voxels", "mcx_main_loop", "dg2/16 pvc/32 skl/16"),
        Recipe("mesh", ("void mmc_adjoint_kernel",), "mmc_main_loop", "dg2/32 pvc/32 tgllp/16"),
        string("adjoint", "mmc_adjoint_mesh_full_kernel", "dg2/32 pvc/32"),
        string("diffusion", "mmc_adjoint_dcoeff_kernel", "pvc/32"),
    ), Origin.WHEEL, libraries="_pm*.so", options=f"{_MCX} -DUSE_BLBADOUEL",
       edits=(("__kernel MMC_LAUNCH_BOUNDS", "__kernel"),)),
    Project("nanopyx", HELD_OUT, ("nanopyx==2.1.5",), (
        file("volume", "_le_esrrf3d_.cl", "calculate_rgc3D", "skl/32"),
        file("gradient", "_le_radial_gradient_convergence.cl", "calculate_rgc", "skl/32"),
        file("radiality", "_le_radiality.cl", "radiality", "skl/32"),
        file("lanczos", "_le_interpolation_lanczos_.cl", "shiftAndMagnify", "pvc/32"),
    ), Origin.WHEEL, "nanopyx/core/transform", options="-w"),
    Project("omega", ADJUST, ("omegatomo==2.2.0",), (
        _projector("volume", "123", "projectorType123", "dg2/32 pvc/32 tgllp/32",
                   "FP SIDDON ORTH VOL CRYSTXY CRYSTZ PET ATN NORM"),
        _projector("voxels", "4", "projectorType4Backward", "dg2/32 skl/32",
                   "BP CT PTYPE4 NVOXELS=8"),
        Recipe("means", ("general_opencl_functions.h", "auxKernels.cl"), "NLM", "dg2/32 pvc/32",
               _OMEGA_MEANS),
    ), Origin.WHEEL, "omegatomo/opencl", options=_OMEGA,
       edits=((r"(?m)^void(?= {kernel}\()", "kernel void"),)),
    Project("pyebsdindex", ADJUST, ("pyebsdindex==0.3.10.1",), (
        file("radon", "clkernels.cl", "radonSum", "dg2/32"),
        file("convolve", "clkernels.cl", "convolution3d2d", "dg2/32 pvc/32 skl/32"),
        file("dilate", "clkernels.cl", "morphDilateKernelBF", "dg2/32 pvc/32"),
        file("extremes", "clkernels.cl", "imageMinAveMax", "dg2/32 pvc/32"),
        file("sigma", "clnlpar.cl", "calcsigma", "dg2/32 pvc/32 tgllp/32"),
        file("means", "clnlpar.cl", "calcnlpar", "dg2/16 dg2/32 pvc/32"),
    ), Origin.WHEEL, "pyebsdindex/opencl", options="-w"),
    Project("pyqmri", HELD_OUT, ("pyqmri==1.3.0",), (
        file("divergence", "OpenCL_Kernels.c", "sym_divergence_w_time", "dg2/32 pvc/32"),
        file("primal", "OpenCL_Kernels.c", "update_Kyk2", "dg2/32 tgllp/32"),
        file("dual", "OpenCL_Kernels.c", "update_z3_ictgv", "dg2/32"),
        file("double", "OpenCL_Kernels_double.c", "update_z2", "pvc/32 skl/32"),
        file("gradient", "OpenCL_Kernels_double.c", "sym_grad_w_time", "pvc/32"),
        file("grid", "OpenCL_gridding_single.c", "grid_lut3D", "dg2/32"),
    ), Origin.WHEEL, "pyqmri/kernels", options="-w"),
    Project("pytissueoptics", ADJUST, ("pytissueoptics==2.0.1",), (
        file("propagate", "propagation.c", "propagate", "dg2/32 pvc/32 skl/16"),
        file("intersect", "propagation.c", "findIntersections", "dg2/32 pvc/32 tgllp/32"),
        file("normals", "propagation.c", "setSmoothNormals", "dg2/32 pvc/32"),
    ), Origin.WHEEL, "pytissueoptics/rayscattering/opencl/src", options="-w",
       edits=((r"\A", _TISSUE),)),
    Project("pytransit", HELD_OUT, ("pytransit==2.13.0",), (
        file("power", "qpower2.cl", "qpower2_eccentric_pop", "dg2/32 pvc/32 tgllp/32"),
        _transit("duration", "ma_eccentric_pop_tdv", "dg2/32 skl/32"),
        _transit("timing", "ma_eccentric_pop_ttv", "dg2/32"),
        _transit("orbit", "vajs_from_paiew_v", "dg2/32"),
    ), Origin.WHEEL, "pytransit/models/opencl", options="-w"),
    Project("spimagine", ADJUST, ("spimagine==0.2.6",), (
        file("surface", "iso_kernel.cl", "iso_surface", "dg2/32 skl/32"),
    ), Origin.WHEEL, "spimagine/volumerender/kernels", options=_RENDERER),
)  # fmt: skip
