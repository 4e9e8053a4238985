//! Reads Y4M a frame at a time, shows how far it is, and says what is wrong with a bad stream.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::picture::{Colours, Picture};

const MAX_SIDE: usize = 8192;
/// The decoder takes 1024 bytes, and the colour space is added.
const MAX_HEADER: usize = 1000;
const MAGIC: &[u8] = b"YUV4MPEG2 ";
pub const CONVERT: &str = "ffmpeg -v error -i VIDEO -pix_fmt yuv420p -f yuv4mpegpipe -";

pub struct Input {
    decoder: y4m::Decoder<Box<dyn Read>>,
    header: Vec<u8>,
    colours: Colours,
    /// Counts the bytes that the decoder has taken. It shows only on a terminal.
    progress: ProgressBar,
    frames: usize,
}

impl Input {
    pub fn open(path: &Path) -> Result<Self> {
        if path == Path::new("-") {
            return Self::new(io::stdin().lock(), None).context("cannot read standard input");
        }
        let open = || {
            let file = File::open(path)?;
            let len = Some(file.metadata()?.len()).filter(|&len| len > 0);
            Self::new(BufReader::new(file), len)
        };
        open().with_context(|| format!("cannot read {}", path.display()))
    }

    /// `len` is the number of bytes, if that is known.
    pub fn new(mut bytes: impl BufRead + 'static, len: Option<u64>) -> Result<Self> {
        let mut header = Vec::new();
        (bytes.by_ref().take(MAX_HEADER as u64)).read_until(b'\n', &mut header)?;
        let (space, colours) = check_header(&header)?;
        // The decoder knows only the C field, and takes the last.
        let spelt_out = [header.trim_ascii_end(), b" C", space.as_bytes(), b"\n"].concat();
        let (progress, look) = match len {
            Some(len) => (ProgressBar::new(len), "{wide_bar} {msg}, {eta} left"),
            None => (ProgressBar::no_length(), "{spinner} {msg} in {elapsed}"),
        };
        let progress = (progress.with_style(ProgressStyle::with_template(look)?))
            .with_finish(ProgressFinish::AndClear);
        let all = progress.wrap_read(io::Cursor::new(spelt_out).chain(bytes));
        let decoder = y4m::decode(Box::new(all) as Box<dyn Read>).map_err(|_| {
            let text = String::from_utf8_lossy(&header);
            anyhow!("its header is malformed: {:?}", text.trim_end())
        })?;
        Ok(Self {
            decoder,
            header,
            colours,
            progress,
            frames: 0,
        })
    }

    /// The first line, with its end.
    pub fn header(&self) -> &[u8] {
        &self.header
    }

    pub fn blank_picture(&self) -> Picture {
        Picture::new(
            self.decoder.get_width(),
            self.decoder.get_height(),
            self.colours,
        )
    }

    /// Puts the next frame in `picture`, or returns false at the end.
    pub fn read(&mut self, picture: &mut Picture) -> Result<bool> {
        let (index, start) = (self.frames, self.progress.position());
        let frame = match self.decoder.read_frame() {
            Ok(frame) => frame,
            Err(y4m::Error::EOF) => match self.progress.position() - start {
                0 => return Ok(false),
                _ => bail!("the video is cut off in the middle of frame {index}"),
            },
            Err(y4m::Error::IoError(error)) => bail!("cannot read frame {index}: {error}"),
            Err(_) => bail!("frame {index} does not start with FRAME, so the video is damaged"),
        };
        let planes = [
            frame.get_y_plane(),
            frame.get_u_plane(),
            frame.get_v_plane(),
        ];
        for (to, from) in picture.planes.iter_mut().zip(planes) {
            to.copy_from_slice(from);
        }
        picture.tags = frame.get_raw_params().map(Vec::from);
        self.frames += 1;
        self.progress.set_message(format!("{} frames", self.frames));
        Ok(true)
    }

    /// Runs `print` without garbling the progress bar.
    pub fn above_progress<T>(&self, print: impl FnOnce() -> T) -> T {
        self.progress.suspend(print)
    }
}

/// The decoder would not say what it dislikes, and trusts any size. Returns the colour space's name
/// and its meaning.
fn check_header(header: &[u8]) -> Result<(String, Colours)> {
    ensure!(!header.is_empty(), "it is empty");
    ensure!(
        header.starts_with(MAGIC),
        "it is not Y4M; convert it with `{CONVERT}`"
    );
    ensure!(
        header.ends_with(b"\n"),
        "its header is cut off, or over {MAX_HEADER} bytes"
    );
    let text = String::from_utf8_lossy(&header[MAGIC.len()..header.len() - 1]);
    let field = |tag: &str| text.rsplit(' ').find_map(|field| field.strip_prefix(tag));
    for (tag, name) in [("W", "width"), ("H", "height")] {
        let side = field(tag).with_context(|| format!("its header has no {name}"))?;
        let fits = side
            .parse()
            .is_ok_and(|side| (1..=MAX_SIDE).contains(&side));
        ensure!(fits, "its {name} is {side}, expected 1 to {MAX_SIDE}");
    }
    // Older programs name the colour space only in XYSCSS.
    let space = field("C")
        .or(field("XYSCSS="))
        .unwrap_or("420")
        .to_lowercase();
    let chroma = match space.as_str() {
        "mono" => None,
        "420" | "420jpeg" | "420mpeg2" | "420paldv" => Some((2, 2)),
        "422" => Some((2, 1)),
        "444" => Some((1, 1)),
        other => bail!(
            "its colour space {other} is not 8-bit grey, 420, 422 or 444; convert it with `{CONVERT}`"
        ),
    };
    // Unless a stream says, its colour has the levels of video, and its grey uses them all.
    let full_range = field("XCOLORRANGE=").map_or(chroma.is_none(), |range| range == "FULL");
    Ok((space, Colours { chroma, full_range }))
}
