//! NVIDIA's run-time compiler, where it is installed.
//!
//! `cudarc` has bindings too, but they find neither CUDA 13's library nor that of NVIDIA's wheels
//! for CUDA 11, and give only PTX, which a driver refuses from a compiler newer than itself.

use std::ffi::{CString, c_char, c_int, c_void};
use std::ptr;

use anyhow::{Result, ensure};
use libloading::Library;

use super::device::dotted;

/// Something that needs NVRTC, or why this machine has none that suits. That is no fault.
pub type Found<T> = Result<T, String>;

/// Each library's name, with the major version of the oldest driver that runs its output.
const LIBRARIES: [(&str, u32); 7] = [
    ("libnvrtc.so.13", 13),
    ("nvrtc64_130_0.dll", 13),
    ("libnvrtc.so.12", 12),
    ("nvrtc64_120_0.dll", 12),
    ("libnvrtc.so.11.2", 11),
    ("nvrtc64_112_0.dll", 11),
    ("libnvrtc.so", 0),
];

type Program = *mut c_void;
type Strings = *const *const c_char;
type Version = unsafe extern "C" fn(*mut c_int, *mut c_int) -> c_int;
type Numbers = unsafe extern "C" fn(*mut c_int) -> c_int;
type Create = unsafe extern "C" fn(
    *mut Program,
    *const c_char,
    *const c_char,
    c_int,
    Strings,
    Strings,
) -> c_int;
type Compile = unsafe extern "C" fn(Program, c_int, Strings) -> c_int;
type Size = unsafe extern "C" fn(Program, *mut usize) -> c_int;
type Get = unsafe extern "C" fn(Program, *mut u8) -> c_int;
type Destroy = unsafe extern "C" fn(*mut Program) -> c_int;

pub struct Nvrtc {
    /// Never unloaded, because the library registers handlers that run at exit.
    library: &'static Library,
    /// As the driver numbers CUDA's versions.
    pub version: u32,
}

fn succeeded(status: c_int) -> Result<()> {
    ensure!(status == 0, "NVRTC error {status}");
    Ok(())
}

impl Nvrtc {
    /// The newest NVRTC on the library path that suits both a driver for `cuda_version` and a card
    /// of capability `sm`. Each release drops old cards, so that is often not the newest of all.
    pub fn find(cuda_version: u32, sm: u32) -> Result<Found<Self>> {
        let mut passed_over = Vec::new();
        for (name, _) in LIBRARIES.iter().filter(|it| it.1 <= cuda_version / 1000) {
            // SAFETY: this loads NVIDIA's own library.
            let Ok(library) = (unsafe { Library::new(*name) }) else {
                continue;
            };
            let nvrtc = Self::open(library)?;
            if nvrtc.version / 1000 <= cuda_version / 1000 && nvrtc.cards()?.contains(&sm) {
                return Ok(Ok(nvrtc));
            }
            passed_over.push(dotted(nvrtc.version));
        }
        passed_over.dedup();
        Ok(Err(if passed_over.is_empty() {
            "no NVRTC for this driver is on the library path".to_owned()
        } else {
            let versions = passed_over.join(" and ");
            format!("NVRTC {versions} cannot compile for sm_{sm} with this driver")
        }))
    }

    fn open(library: Library) -> Result<Self> {
        let library: &Library = Box::leak(Box::new(library));
        let (mut major, mut minor) = (0, 0);
        // SAFETY: the type is that of nvrtc.h, and both pointers are valid.
        succeeded(unsafe { library.get::<Version>("nvrtcVersion")?(&mut major, &mut minor) })?;
        Ok(Self {
            library,
            version: (1000 * major + 10 * minor) as u32,
        })
    }

    /// The capabilities that it compiles for. Before 11.2 it could not say, nor give machine code.
    fn cards(&self) -> Result<Vec<u32>> {
        if self.version < 11_020 {
            return Ok(Vec::new());
        }
        let mut count = 0;
        // SAFETY: the types are those of nvrtc.h, and the list has the length that NVRTC asks for.
        unsafe {
            let get = |name: &str| self.library.get::<Numbers>(name);
            succeeded(get("nvrtcGetNumSupportedArchs")?(&mut count))?;
            let mut cards = vec![0; count as usize];
            succeeded(get("nvrtcGetSupportedArchs")?(cards.as_mut_ptr()))?;
            Ok(cards.into_iter().map(c_int::cast_unsigned).collect())
        }
    }

    /// Compiles `source` to machine code for a card of capability `sm`.
    pub fn cubin(&self, source: &str, sm: u32) -> Result<Vec<u8>> {
        let source = CString::new(source)?;
        let architecture = CString::new(format!("--gpu-architecture=sm_{sm}"))?;
        let options = [architecture.as_ptr(), c"--disable-warnings".as_ptr()];
        let mut program: Program = ptr::null_mut();
        // SAFETY: the types are those of nvrtc.h, the strings outlive the calls, and the program is
        // used only between its creation and its destruction.
        unsafe {
            let create = self.library.get::<Create>("nvrtcCreateProgram")?;
            let compile = self.library.get::<Compile>("nvrtcCompileProgram")?;
            let destroy = self.library.get::<Destroy>("nvrtcDestroyProgram")?;
            succeeded(create(
                &mut program,
                source.as_ptr(),
                c"by_name.cu".as_ptr(),
                0,
                ptr::null(),
                ptr::null(),
            ))?;
            let cubin = match succeeded(compile(program, options.len() as c_int, options.as_ptr()))
            {
                Ok(()) => self.output(program, "CUBIN"),
                Err(error) => {
                    let log = self.output(program, "ProgramLog").unwrap_or_default();
                    let log = String::from_utf8_lossy(&log);
                    let lines: Vec<&str> = log.trim_end_matches('\0').lines().take(4).collect();
                    Err(error.context(lines.join(" ")))
                }
            };
            destroy(&mut program);
            cubin
        }
    }

    /// # Safety
    ///
    /// `program` must be alive, and `what` must name a pair of functions in nvrtc.h.
    unsafe fn output(&self, program: Program, what: &str) -> Result<Vec<u8>> {
        let mut size = 0;
        // SAFETY: as the caller promises, and the buffer has the size that NVRTC asks for.
        unsafe {
            succeeded(self.library.get::<Size>(format!("nvrtcGet{what}Size"))?(
                program, &mut size,
            ))?;
            let mut bytes = vec![0; size];
            succeeded(self.library.get::<Get>(format!("nvrtcGet{what}"))?(
                program,
                bytes.as_mut_ptr(),
            ))?;
            Ok(bytes)
        }
    }
}
