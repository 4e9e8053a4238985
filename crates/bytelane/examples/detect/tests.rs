use std::fs;

use tempfile::TempDir;

use super::*;

/// The lines that `video` gives, and how the run ends.
fn outcome(video: &[u8]) -> (String, Result<String>) {
    outcome_with(video, &[])
}

fn outcome_with(video: &[u8], options: &[&str]) -> (String, Result<String>) {
    let (args, mut lines) = (
        Args::parse_from([&["detect", "-"], options].concat()),
        Vec::new(),
    );
    let ending = Input::new(io::Cursor::new(video.to_vec()), None)
        .and_then(|mut input| detect(&args, &mut input, &mut lines));
    (String::from_utf8(lines).unwrap(), ending)
}

/// A black frame of 20x20, then one with a white square.
fn two_frames() -> Vec<u8> {
    let mut frame = [[0; 20]; 20];
    let mut video = [b"YUV4MPEG2 W20 H20 Cmono\nFRAME\n", frame.as_flattened()].concat();
    (frame[4..10].iter_mut()).for_each(|row| row[6..12].fill(255));
    video.extend([b"FRAME\n", frame.as_flattened()].concat());
    video
}

const STILL: &str = "{\"frame\":0,\"regions\":[],\"restarted\":true}\n";

#[test]
fn each_frame_gets_a_line() {
    // The blur spreads the square by a pixel.
    let moved =
        r#"{"frame":1,"regions":[{"x":5,"y":3,"width":8,"height":8,"area":64}],"restarted":false}"#;
    let (lines, ending) = outcome(&two_frames());
    assert_eq!(lines, format!("{STILL}{moved}\n"));
    assert!(ending.unwrap().starts_with("1 boxes in 2 frames of 20x20"));
}

#[test]
fn a_region_can_be_made_to_wait() {
    let (lines, _) = outcome_with(&two_frames(), &["--min-frames", "2"]);
    assert!(
        lines.lines().count() == 2 && !lines.contains("area"),
        "{lines}"
    );
}

#[test]
fn a_video_that_is_cut_off_keeps_its_whole_frames() {
    let video = two_frames();
    for lost in [1, 400, 403] {
        let (lines, ending) = outcome(&video[..video.len() - lost]);
        let message = "the video is cut off in the middle of frame 1".to_owned();
        assert_eq!((&*lines, ending.unwrap_err().to_string()), (STILL, message));
    }
}

#[test]
fn a_stream_that_cannot_be_read_is_told_why() {
    for (video, cause) in [
        ("", "is empty"),
        ("RIFF....AVI LIST\n", "-pix_fmt yuv420p"),
        ("YUV4MPEG2 W64 H4", "header is cut off"),
        ("YUV4MPEG2 W64\n", "has no height"),
        ("YUV4MPEG2 W0 H4\n", "width is 0"),
        (
            "YUV4MPEG2 W4 H99999999999999999999999\n",
            "expected 1 to 8192",
        ),
        ("YUV4MPEG2 W4 H4 W4294967296\n", "width is 4294967296"),
        ("YUV4MPEG2 W4 H4 C420p10\n", "colour space 420p10"),
        ("YUV4MPEG2 W4 H4 XYSCSS=411\n", "colour space 411"),
        ("YUV4MPEG2 W4 H4 Fsoon\n", "header is malformed"),
        ("YUV4MPEG2 W4 H4\n", "has no frames"),
        (
            "YUV4MPEG2 W4 H4\nJUNK\n",
            "frame 0 does not start with FRAME",
        ),
    ] {
        let message = format!("{:#}", outcome(video.as_bytes()).1.unwrap_err());
        assert!(message.contains(cause), "{video:?} gives: {message}");
    }
}

#[test]
fn an_input_is_never_overwritten() {
    let args = Args::parse_from(["detect", "Cargo.toml", "-o", "./src/../Cargo.toml"]);
    let message = args.check_outputs().unwrap_err().to_string();
    assert!(message.ends_with("would be overwritten"), "{message}");
}

#[test]
fn the_made_up_scene_has_a_box_for_each_thing_and_none_for_the_storm() {
    let (lines, ending) = outcome(&scene::video().unwrap());
    assert!(ending.is_ok());
    let boxes = Vec::from_iter(lines.lines().map(|line| line.matches("area").count()));
    assert_eq!((&boxes[5..25], &boxes[36..]), (&[0; 20][..], &[3; 34][..]));
}

/// The name of a file that is not there yet, and what removes it.
fn scratch() -> (String, TempDir) {
    let folder = TempDir::new().unwrap();
    (folder.path().join("file").display().to_string(), folder)
}

/// One frame of 4x2, with `tags` in the header and `chroma` samples of no colour.
fn greys(tags: &str, chroma: usize) -> Vec<u8> {
    let header = format!("YUV4MPEG2 W4 H2 {tags}\nFRAME\n");
    [
        header.as_bytes(),
        &[8, 16, 32, 235].repeat(2),
        &vec![128; chroma],
    ]
    .concat()
}

#[test]
fn a_picture_has_the_levels_that_the_header_means() {
    let (file, _folder) = scratch();
    let (unchanged, stretched) = ([8, 16, 32, 235], [0, 0, 19, 255]);
    for (tags, chroma, expected) in [
        ("C420jpeg XCOLORRANGE=FULL", 4, unchanged),
        ("Cmono", 0, unchanged),
        ("Cmono XCOLORRANGE=LIMITED", 0, stretched),
        ("C420jpeg", 4, stretched),
        ("XYSCSS=444", 16, stretched),
        ("XYSCSS=420JPEG", 4, stretched),
        ("C422 XYSCSS=444", 8, stretched),
    ] {
        outcome_with(&greys(tags, chroma), &["--picture", &file])
            .1
            .unwrap();
        let picture = image::load_from_memory(&fs::read(&file).unwrap()).unwrap();
        assert_eq!(
            picture.as_bytes()[..12],
            expected.map(|level| [level; 3]).concat(),
            "{tags}"
        );
    }
}

#[test]
fn a_video_with_no_boxes_is_written_as_it_came() {
    let (file, _folder) = scratch();
    let video =
        b"YUV4MPEG2 W2 H2 Im XYSCSS=444\nFRAME Itii\n000011112222FRAME I1pp Xa\n000011112222";
    outcome_with(video, &["--output", &file]).1.unwrap();
    assert_eq!(fs::read(&file).unwrap(), video);

    let ending = outcome_with(b"YUV4MPEG2 W2 H2\n", &["--output", &file]).1;
    assert!(ending.is_err() && fs::read(&file).unwrap() == video);
}

#[test]
fn zones_are_read_by_their_content_and_stretched() {
    let (file, _folder) = scratch();
    let boxes = || {
        outcome_with(&two_frames(), &["--zones", &file])
            .0
            .matches("area")
            .count()
    };
    // The square is in the top half.
    for (rows, expected) in [([1, 0], 1), ([0, 1], 0)] {
        fs::write(&file, [b"P5 1 2 255\n", &rows[..]].concat()).unwrap();
        assert_eq!(boxes(), expected);
        let large = image::GrayImage::from_fn(64, 48, |_, y| [rows[y as usize / 24]].into());
        large
            .save_with_format(&file, image::ImageFormat::Png)
            .unwrap();
        assert_eq!(boxes(), expected);
    }
}

#[test]
fn the_two_outputs_are_never_one_file() {
    let args = Args::parse_from(["detect", "-o", "boxes", "--picture", "./boxes"]);
    assert!(
        args.check_outputs()
            .unwrap_err()
            .to_string()
            .ends_with("one file")
    );
}
