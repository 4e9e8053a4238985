//! Runs the vectors on an NVIDIA GPU, through the real instructions.

mod by_name;
mod device;
mod exhaustive;
mod forms;
mod kernels;
mod loading;
mod nvrtc;
#[cfg(test)]
mod tests;

use std::collections::HashMap;

use anyhow::{Context, Result, anyhow};
use bytelane_suite::{ImageOp, ImageVector, Mismatch, Op, Part, Vector, WordVector};
use bytelane_vectors::Batch;

use super::sweeps::Extent;
use super::{Options, Target};
use crate::interrupt;
use crate::report::{self, Failure, TargetReport};
use by_name::ByName;
use device::{Device, Gpu, Module};
use forms::{Form, Generation, PTX};
use nvrtc::Found;

/// The row of the table for CUDA's intrinsics.
const BY_NAME: &str = "by name";

/// The driver compiles a module at one go, so this bounds its time and memory.
const OPERATIONS_IN_A_MODULE: usize = 128;

pub fn open(options: &Options) -> Result<Box<dyn Target>> {
    let gpu = Gpu::open(options.device.unwrap_or(0))?;
    Ok(Box::new(Cuda {
        by_name: ByName::compile(&gpu).map_err(|error| format!("{error:#}")),
        device: Box::new(gpu),
        exhaustive: options.exhaustive.then_some(Extent::WHOLE),
    }))
}

struct Cuda {
    device: Box<dyn Device>,
    /// An error if NVRTC does not work.
    by_name: Result<Found<ByName>, String>,
    exhaustive: Option<Extent>,
}

/// One way in which the card computes an operation.
struct Route<'a> {
    path: &'static str,
    call: &'a str,
    module: &'a dyn Module,
    /// What follows `each_` or `sweep_` in the kernels' names.
    kernel: String,
}

impl<'a> Route<'a> {
    fn ptx(module: &'a dyn Module, index: usize, form: &'a Form) -> Self {
        Self {
            path: form.path,
            call: &form.call,
            module,
            kernel: index.to_string(),
        }
    }
}

/// How `actual` differs from what `vector` expects, and on which path.
fn mismatch<'a>(
    vector: &WordVector,
    route: &Route<'a>,
    actual: [u32; 2],
) -> Option<(&'static str, Mismatch<'a>)> {
    Some((route.path, vector.compare(route.call, actual).err()?))
}

impl Cuda {
    fn too_old_for(&self, generation: Generation) -> Option<String> {
        let (sm, cuda) = (self.device.sm(), self.device.cuda_version());
        if !generation.runs_on(sm) {
            Some(format!(
                "the instruction needs {}, and the card is sm_{sm}",
                generation.target()
            ))
        } else if cuda < generation.cuda_version {
            let [needed, found] = [generation.cuda_version, cuda].map(device::dotted);
            Some(format!(
                "the instruction needs CUDA {needed}, and the driver is for {found}"
            ))
        } else {
            None
        }
    }

    /// The forms of `op` that this card has, or why it has none. A note says what stands in for
    /// each of the others.
    fn runnable_forms(&self, op: Op, report: &mut TargetReport) -> Result<Vec<Form>, String> {
        let mut runnable: Vec<Form> = Vec::new();
        for form in forms::forms(op)? {
            match (self.too_old_for(form.generation), runnable.first()) {
                (None, _) => runnable.push(form),
                (Some(reason), None) => return Err(reason),
                (Some(reason), Some(usual)) => {
                    let note = format!("{} ran in place of {}: {reason}", usual.call, form.call);
                    if !report.notes.contains(&note) {
                        report.notes.push(note);
                    }
                }
            }
        }
        Ok(runnable)
    }

    fn route_by_name(&self, op: Op) -> Option<Route<'_>> {
        let by_name = self.by_name.as_ref().ok()?.as_ref().ok()?;
        let name = by_name.name_of(op)?;
        Some(Route {
            path: BY_NAME,
            call: name,
            module: &*by_name.module,
            kernel: name.to_owned(),
        })
    }

    /// Loads the forms of `groups` together, and launches once for each group and route.
    fn run_groups(&self, groups: &[Group], batch: &Batch, report: &mut TargetReport) -> Result<()> {
        let forms: Vec<&Form> = groups.iter().flat_map(|group| &group.forms).collect();
        let loaded = loading::load(&*self.device, &forms)?;
        let mut loaded = loaded.iter();
        for group in groups {
            let (mut routes, mut refusal) = (Vec::new(), None);
            for (form, loaded) in group.forms.iter().zip(&mut loaded) {
                match loaded {
                    Ok((module, number)) => routes.push(Route::ptx(&**module, *number, form)),
                    Err(reason) => refusal = Some((form.path, reason.as_str())),
                }
            }
            routes.extend(self.route_by_name(group.op));
            group.run(&routes, refusal, batch, report)?;
        }
        Ok(())
    }

    fn run_fills(
        &self,
        fills: &[(usize, ImageVector)],
        batch: &Batch,
        report: &mut TargetReport,
    ) -> Result<()> {
        let module = self
            .device
            .load(kernels::fill_module().as_bytes())
            .context("the kernel for fill")?;
        for &(index, fill) in fills {
            let actual = kernels::run_fill(&*module, &fill).context("fill")?;
            let wrong = (0..)
                .zip(fill.expected.iter().zip(&actual))
                .find(|(_, (expected, actual))| expected != actual);
            let wrong = wrong.map(|(byte, (&expected, &actual))| {
                (
                    PTX,
                    Mismatch {
                        call: "fill",
                        part: Part::Byte(byte),
                        expected: expected.into(),
                        actual: actual.into(),
                    },
                )
            });
            let vector = Vector::Image(fill);
            report.record(report::family(&vector), [PTX], wrong.as_slice(), || {
                Failure::new(&vector, wrong.as_slice()).at(batch, index)
            });
        }
        Ok(())
    }
}

/// A batch's vectors for one operation, each with its place in the batch.
struct Group {
    op: Op,
    forms: Vec<Form>,
    vectors: Vec<(usize, WordVector)>,
}

impl Group {
    /// With a `refusal` of one form every vector fails, but the other forms are still compared.
    fn run(
        &self,
        routes: &[Route],
        refusal: Option<(&str, &str)>,
        batch: &Batch,
        report: &mut TargetReport,
    ) -> Result<()> {
        interrupt::check()?;
        let mut paths: Vec<&str> = routes.iter().map(|route| route.path).collect();
        paths.dedup();
        let operands: Vec<_> = self
            .vectors
            .iter()
            .map(|(_, vector)| vector.operands)
            .collect();
        let run = |route: &Route| {
            kernels::run_each(route.module, &route.kernel, &operands)
                .with_context(|| route.call.to_owned())
        };
        let results = routes.iter().map(run).collect::<Result<Vec<_>>>()?;
        for (row, &(index, word)) in self.vectors.iter().enumerate() {
            let actuals = routes.iter().zip(&results);
            let mismatches: Vec<_> = actuals
                .filter_map(|(route, actual)| mismatch(&word, route, actual[row]))
                .collect();
            let vector = Vector::Word(word);
            let family = report::family(&vector);
            let describe = || Failure::new(&vector, &mismatches).at(batch, index);
            match refusal {
                None => report.record(family, paths.iter().copied(), &mismatches, describe),
                Some((path, reason)) => {
                    report.fail_on(family, path, describe().with_fault(&anyhow!("{reason}")))
                }
            }
        }
        Ok(())
    }
}

/// Why no card can run a vector.
fn has_no_form(vector: &Vector) -> Option<&'static str> {
    match vector {
        Vector::Word(word) if matches!(word.op, Op::Divide(_)) && word.operands[1] == 0 => {
            Some("PTX does not specify division by zero")
        }
        Vector::Word(word) if word.expects_refusal() => Some("a GPU refuses nothing"),
        Vector::Image(image) if image.op != ImageOp::Fill => {
            Some("of the operations on images, only fill is a GPU's")
        }
        _ => None,
    }
}

impl Target for Cuda {
    fn describe(&self, report: &mut TargetReport) {
        report.card = self.device.card();
        match &self.by_name {
            Ok(Ok(by_name)) => report.notes.push(format!(
                "{} intrinsics can be called by name, through {}",
                by_name.names.len(),
                by_name.compiler
            )),
            Ok(Err(reason)) => report
                .notes
                .push(format!("no intrinsic was called by name: {reason}")),
            // The PTX still runs, since time on a card is scarce.
            Err(error) => report.error(&format!(
                "NVRTC was found, but no intrinsic could be called by name: {error}"
            )),
        }
    }

    fn check(&mut self, batch: &Batch, report: &mut TargetReport) -> Result<()> {
        let mut groups: Vec<Group> = Vec::new();
        let mut places = HashMap::new();
        let mut fills = Vec::new();
        for (index, vector) in batch.vectors().enumerate() {
            match (has_no_form(&vector), vector) {
                (Some(reason), _) => report.skip(report::family(&vector), reason),
                (None, Vector::Divide64(_)) => {
                    report.skip(
                        report::family(&vector),
                        "64-bit division is not run on GPUs",
                    );
                }
                (None, Vector::Image(fill)) => fills.push((index, fill)),
                (None, Vector::Word(word)) => {
                    let place = places.entry(word.op).or_insert_with(|| {
                        groups.push(Group {
                            op: word.op,
                            forms: self.runnable_forms(word.op, report)?,
                            vectors: Vec::new(),
                        });
                        Ok::<_, String>(groups.len() - 1)
                    });
                    match place {
                        Ok(place) => groups[*place].vectors.push((index, word)),
                        Err(reason) => report.skip(report::family(&vector), reason),
                    }
                }
            }
        }
        for groups in groups.chunks(OPERATIONS_IN_A_MODULE) {
            self.run_groups(groups, batch, report)?;
        }
        if fills.is_empty() {
            return Ok(());
        }
        self.run_fills(&fills, batch, report)
    }

    fn finish(&mut self, report: &mut TargetReport) -> Result<()> {
        match self.exhaustive {
            Some(extent) => self.sweep_all(&exhaustive::all(), extent, report),
            None => Ok(()),
        }
    }
}
