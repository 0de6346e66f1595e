"""Build the Cython modules and link lexbor into those that call it. Metadata is in pyproject.toml."""

import hashlib
import multiprocessing
import os
import runpy
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.command.build_py import build_py
from setuptools.errors import CCompilerError, ExecError, PlatformError
from setuptools.modified import newer_group

PACKAGE = Path("turbohtml_lexbor")
ALIAS = Path("turbohtml")
# PyPI's unrelated turbohtml owns site-packages/turbohtml, so a wheel has the alias here, and a .pth file names it.
ALIAS_HOME = f"{PACKAGE}.alias"
LEXBOR = runpy.run_path("vendor/unpack.py")["lexbor_root"]()
PORT = "ports/windows_nt/lexbor/core/memory.c" if os.name == "nt" else "ports/posix/lexbor/core/memory.c"

# Each part is compiled as one translation unit, which lets the compiler inline across lexbor's files.
LEXBOR_PARTS = {
    "html": ["core", PORT, "tag", "ns", "dom", "html"],
    "css": ["css"],
    "encoding": ["encoding"],
}
LEXBOR_HOOK = (PACKAGE / "_html" / "lexbor_hook.h").read_text("utf-8")
# Each of these has a lexbor of its own, and so a file of its own. All other modules are linked into LIBRARY.
LINKS_LEXBOR = {
    "_html.parser": ["html"],
    "_html.encoding": ["encoding", "html"],
    "_html.selectors": ["css", "html"],
}
LIBRARY = "_base.compiled"
C_SOURCES = {
    "_html.parser": [f"_html/fast/{name}.c" for name in ("names", "handover", "portable", "native", "avx2")],
}

# A list for -fsanitize=, such as "address,undefined". It also turns the pooling allocator off.
SANITIZE = os.environ.get("TURBOHTML_SANITIZE", "")
MACROS = [("LEXBOR_STATIC", None)]
if SANITIZE:
    MACROS += [("TH_SANITIZE", "1"), ("LEXBOR_HAVE_ADDRESS_SANITIZER", None)]
    MACROS += [("CYTHON_VECTORCALL_TPNEW", "0")]  # which adds 0 to NULL for `__new__`, and clang reports that

DIRECTIVES = {
    "language_level": 3,
    "annotation_typing": False,  # annotations are for help(); arguments get their own, clearer checks
    "auto_pickle": False,
    "autotestdict": False,
    "boundscheck": False,
    "cdivision": True,
    "freethreading_compatible": True,
}


def compiler_flags(compiler_type: str) -> tuple[list[str], list[str]]:
    """Return the flags for compiling and for linking."""
    if compiler_type == "msvc":
        return ["/O2", "/Gy", "/utf-8"], ["/OPT:REF"]
    # Hidden symbols let another copy of lexbor, such as selectolax's, live in the same process.
    compiling = ["-fvisibility=hidden", "-ffunction-sections", "-fdata-sections"]
    compiling += ["-Wno-sign-compare", "-Wno-unused-function"]  # both only ever in what Cython writes
    compiling += ["-fno-plt"] if sys.platform == "linux" else []
    linking = ["-Wl,-dead_strip" if sys.platform == "darwin" else "-Wl,--gc-sections"]
    if SANITIZE:
        sanitizing = [f"-fsanitize={SANITIZE}", "-fno-sanitize-recover=all"]
        return [*compiling, *sanitizing, "-O1", "-g", "-fno-omit-frame-pointer", "-fno-wrapv"], linking + sanitizing
    return [*compiling, "-O3", "-g1" if os.environ.get("TURBOHTML_PROFILE") else "-g0"], linking


class BuildExtensions(build_ext):
    """Compile lexbor once for each compiler and set of flags, then the modules, then place their stubs."""

    def finalize_options(self) -> None:
        super().finalize_options()
        if self.inplace:  # pip would give each editable install a new folder, and so compile everything again
            self.build_lib = str(Path("build", "inplace"))

    def build_extensions(self) -> None:
        compiling, linking = compiler_flags(self.compiler.compiler_type)
        self.check_compiler()
        # Any start method but fork would run this script again in each worker.
        workers = os.cpu_count() if multiprocessing.get_start_method() == "fork" else 0
        translated = cythonize(
            MODULES, nthreads=workers, build_dir="build/cython", compiler_directives=DIRECTIVES, quiet=True
        )
        sources = {short_name(module): module.sources for module in translated}
        members = {module.name: module for module in translated if not has_own_file(module)}
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            parts = {part: pool.submit(self.compile_lexbor, part, compiling) for part in LEXBOR_PARTS}
            linked = list(pool.map(lambda module: self.compile_member(module, compiling), members.values()))
        objects = {name: [parts[part].result() for part in wanted] for name, wanted in LINKS_LEXBOR.items()}
        objects[LIBRARY] = linked
        table = Path(self.build_temp, "th_modules.h")
        write(table, module_table(list(members)))
        for extension in self.extensions:
            extension.sources = sources[short_name(extension)]
            extension.include_dirs = [*extension.include_dirs, str(table.parent)]
            extension.extra_compile_args = compiling
            extension.extra_link_args = linking
            extension.extra_objects = objects[short_name(extension)]
            extension.depends = extension.depends + extension.extra_objects
            if short_name(extension) == LIBRARY:
                extension.depends.append(str(table))
        self.parallel = self.parallel or os.cpu_count()
        super().build_extensions()

    def check_compiler(self) -> None:
        probe = Path(self.build_temp, "probe.c")
        probe.parent.mkdir(parents=True, exist_ok=True)
        probe.write_text("#include <Python.h>\nint probe;\n")
        try:
            self.compiler.compile([str(probe)], output_dir=self.build_temp)
        except (CCompilerError, ExecError, PlatformError, OSError) as error:
            raise SystemExit(
                f"{error}\nturbohtml needs a C compiler and Python's headers. Install them and build again:\n"
                "  Debian, Ubuntu: apt install build-essential python3-dev\n"
                "  Fedora:         dnf install gcc python3-devel\n"
                "  macOS:          xcode-select --install\n"
                "  Windows:        the C++ workload of Visual Studio Build Tools"
            ) from None

    def compile_lexbor(self, part: str, flags: list[str]) -> str:
        root = LEXBOR / "source" / "lexbor"
        paths = [root / name for name in LEXBOR_PARTS[part]]
        files = [file for path in paths for file in (sorted(path.rglob("*.c")) if path.is_dir() else [path])]
        newest = max(file.stat().st_mtime for file in root.rglob("*.[ch]"))
        recipe = repr([getattr(self.compiler, "compiler_so", None), self.plat_name, flags, MACROS, files, newest])
        folder = Path("build", "lexbor", hashlib.sha256((recipe + LEXBOR_HOOK).encode()).hexdigest()[:12])
        finished = folder / f"{part}{self.compiler.obj_extension}"
        if not finished.exists():
            unit = folder / f"{part}.c"
            folder.mkdir(parents=True, exist_ok=True)
            includes = "".join(f'#include "{file.relative_to(root.parent).as_posix()}"\n' for file in files)
            unit.write_text(LEXBOR_HOOK + includes if part == "html" else includes)
            [compiled] = self.compiler.compile(
                [str(unit)], str(folder), MACROS, [str(root.parent)], extra_postargs=[*flags, "-w"]
            )
            os.replace(compiled, finished)
        return str(finished)

    def compile_member(self, module: Extension, flags: list[str]) -> str:
        """Cython names a module's entry point after only the last part of its name, which others have too."""
        folder = str(Path(self.build_temp, "library"))
        [compiled] = self.compiler.object_filenames(module.sources, output_dir=folder)
        if self.force or newer_group(module.sources + module.depends, compiled, "newer"):
            renamed = (f"PyInit_{module.name.rpartition('.')[2]}", entry_point(module.name))
            macros = [*MACROS, renamed, ("CYTHON_NO_PYINIT_EXPORT", None)]
            self.compiler.compile(module.sources, folder, macros, module.include_dirs, extra_postargs=flags)
        return compiled

    def run(self) -> None:
        super().run()
        root = Path("." if self.inplace else self.build_lib)
        for stub in Path("stubs").rglob("*.pyi"):
            write(root / stub.relative_to("stubs"), stub.read_text("utf-8"))
        write(root / PACKAGE / "schemaorg" / "_types.pyi", runpy.run_path("stubs/schemaorg.py")["stub"](PACKAGE))
        for path, text in runpy.run_path("stubs/alias.py")["stubs"](PACKAGE):
            write((ALIAS if self.inplace else root / ALIAS_HOME / ALIAS) / path, text)


class BuildPython(build_py):
    """Add the alias, and lexbor's licences and notice, since its code is linked in."""

    def run(self) -> None:
        super().run()
        folder = Path(self.build_lib, PACKAGE, "_html")
        folder.mkdir(parents=True, exist_ok=True)
        for name in ("LICENSE", "NOTICE"):
            shutil.copyfile(LEXBOR / name, folder / f"lexbor-{name}")
        # The number routines have a licence of their own, which lexbor states only at the head of their files.
        header = (LEXBOR / "source/lexbor/core/dtoa.c").read_text("utf-8").partition("*/")[0]
        write(folder / "lexbor-LICENSE-numbers", "".join(f"{line[3:]}\n" for line in header.splitlines()[1:-1]))
        for name in ("__init__.py", "is-an-alias", "py.typed"):
            write(Path(self.build_lib, ALIAS_HOME, ALIAS, name), (ALIAS / name).read_text("utf-8"))
        # pip's uninstall leaves behind a folder that has no file of its own.
        write(Path(self.build_lib, ALIAS_HOME, "README"), f"{ALIAS_HOME}.pth puts this folder on the path.\n")
        write(Path(self.build_lib, f"{ALIAS_HOME}.pth"), f"{ALIAS_HOME}\n")


def write(path: Path, text: str) -> None:
    """A file that would not change keeps its date, so that nothing is built again for it."""
    if not path.exists() or path.read_text("utf-8") != text:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, "utf-8")


def short_name(module: Extension) -> str:
    return module.name.partition(".")[2]


def has_own_file(module: Extension) -> bool:
    return short_name(module) in (*LINKS_LEXBOR, LIBRARY)


def entry_point(name: str) -> str:
    return f"th_init_{name.replace('.', '_')}"


def module_table(names: list[str]) -> str:
    """The C header from which LIBRARY knows its modules."""
    declarations = "".join(f"PyObject *{entry_point(name)}(void);\n" for name in names)
    rows = "".join(f'    {{"{name}", {entry_point(name)}}},\n' for name in names)
    return (
        f"{declarations}#define TH_MODULE_COUNT {len(names)}\n"
        "typedef struct { const char *name; PyObject *(*initialise)(void); } th_module;\n"
        f"static const th_module th_modules[] = {{\n{rows}}};\n"
    )


def extension(source: Path) -> Extension:
    name = ".".join(source.with_suffix("").parts)
    return Extension(
        name,
        [source.as_posix(), *((PACKAGE / path).as_posix() for path in C_SOURCES.get(name.partition(".")[2], []))],
        include_dirs=[str(PACKAGE), str(LEXBOR / "source")],
        define_macros=MACROS,
        depends=[header.as_posix() for header in PACKAGE.rglob("*.h")],
    )


MODULES = [extension(source) for source in sorted(PACKAGE.rglob("*.pyx"))]
setup(
    ext_modules=list(filter(has_own_file, MODULES)),
    cmdclass={"build_ext": BuildExtensions, "build_py": BuildPython},
)
