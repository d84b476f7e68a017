//! A case that is written to a .zip, and archives of ordinary projects.

mod common;

use std::collections::BTreeMap;
use std::io::{self, Cursor, Read, Write};
use std::path::{Path, PathBuf};

use ascope_case::saved::{self, SavedCase};
use ascope_case::{Draft, Lang, Message, Status, field};
use ascope_engine::archive::{self, Archive, TensorFile};
use ascope_engine::request::{
    LoadedCase, PathKind, Refusal, RunRequest, Target, TensorInput, World,
};
use ascope_engine::{Files, catalog, npy};
use common::scale::{SCALE, floats};
use proptest::prelude::*;
use zip::write::SimpleFileOptions;

/// Files by their paths.
struct Disk(BTreeMap<PathBuf, Vec<u8>>);

impl World for Disk {
    fn kind(&self, path: &Path) -> io::Result<PathKind> {
        match self.0.get(path).map(|it| it.len() as u64) {
            Some(bytes) => Ok(PathKind::File { bytes }),
            None if self.files_in(path, 0).next().is_some() => Ok(PathKind::Folder),
            None => Err(io::ErrorKind::NotFound.into()),
        }
    }

    fn canonicalize(&self, path: &Path) -> io::Result<PathBuf> {
        Ok(path.to_owned())
    }

    fn files_in(&self, folder: &Path, _: usize) -> Box<dyn Iterator<Item = PathBuf> + '_> {
        let folder = folder.to_owned();
        Box::new((self.0.keys().filter(move |it| it.starts_with(&folder))).cloned())
    }

    fn open(&self, path: &Path) -> io::Result<Box<dyn Read + '_>> {
        Ok(Box::new(
            &self.0.get(path).ok_or(io::ErrorKind::NotFound)?[..],
        ))
    }

    fn note(&self, _: Message) {}
}

fn request(path: &str) -> RunRequest {
    RunRequest::new(Target::Names(vec![path.to_owned()]))
}

fn load_with(zip: Vec<u8>, request: RunRequest) -> Result<LoadedCase, Refusal> {
    request.load(&Disk([("a.zip".into(), zip)].into()))
}

fn load(zip: Vec<u8>) -> Result<LoadedCase, Refusal> {
    load_with(zip, request("a.zip"))
}

fn unpacked(zip: Vec<u8>) -> Disk {
    let mut archive = Archive::open("a.zip", zip).unwrap();
    let paths = archive.listing().into_keys();
    let file = |path: String| (Path::new("a").join(&path), archive.read(&path).unwrap());
    Disk(paths.map(file).collect())
}

fn status(LoadedCase { case, files, .. }: LoadedCase) -> Status {
    let run = ascope_engine::run(&case, files, |_| {});
    run.unwrap().report.status()
}

fn draft(fields: &[(&str, &str)]) -> Draft {
    (fields
        .iter()
        .map(|&(name, text)| (name.into(), text.into())))
    .collect()
}

/// Its input is a .npy file, and its expected values are raw.
fn scale() -> (Draft, Vec<u8>) {
    let draft = draft(&[
        ("file.scale.cpp", SCALE),
        ("set.factor", "3"),
        ("in.x", "file"),
        ("expect.y", "file"),
        ("dtype.y", "f32"),
        ("cores", "4"),
        ("set.blocks", "1"),
        ("cases", "f32 [4]\n# 备注 & more"),
    ]);
    let (mut x, y) = (Vec::new(), floats(&[3.0, 6.0, 9.0, 12.0]).bytes);
    npy::write(&floats(&[1.0, 2.0, 3.0, 4.0]), &mut x).unwrap();
    let files = [("x", false, &x), ("expect.y", true, &y), ("gone", true, &y)];
    let files = files.map(|(key, is_raw, bytes)| TensorFile {
        key,
        is_raw,
        contents: &bytes[..],
    });
    let zip = archive::write("scale", &draft, files).unwrap();
    (draft, zip)
}

fn zip_of(files: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (path, text) in files {
        zip.start_file(*path, SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn the_archive_and_its_folder_give_the_case_that_was_exported() {
    let (draft, zip) = scale();
    let disk = unpacked(zip.clone());
    let folders = ["a", "a/scale"].map(|path| request(path).load(&disk));
    for loaded in folders.into_iter().chain([load(zip)]).map(Result::unwrap) {
        assert_eq!(loaded.case, catalog().resolve(&draft).unwrap());
        assert_eq!(loaded.companions, draft.companions());
        assert!(loaded.files.keys().eq(["expect.y", "x"]));
        assert_eq!(status(loaded), Status::Pass);
    }
}

#[test]
fn options_override_what_was_saved() {
    let text = |name: &str, text: &str| vec![(name.into(), TensorInput::Text(text.into()))];
    let mut request = request("a.zip");
    request.arguments.push(("factor".into(), "2".into()));
    request.settings.set(field::DEVICE, "200i");
    assert_eq!(
        status(load_with(scale().1, request.clone()).unwrap()),
        Status::Wrong
    );

    (request.inputs, request.expected) = (text("x", "f32[4]"), text("y", "2 * x"));
    let loaded = load_with(scale().1, request).unwrap();
    assert_eq!(loaded.files, Files::new());
    assert_eq!(status(loaded), Status::Pass);
}

#[test]
fn an_ordinary_project_opens_as_its_folder_does() {
    let files = [
        ("算子/op_kernel/a.cpp", SCALE),
        ("算子\\op_host\\a.h", ""),
        ("算子/build/op_kernel/a.cpp", ""),
        ("__MACOSX/算子/op_kernel/._a.cpp", "\0"),
    ];
    let case = load(zip_of(&files)).unwrap().case;
    assert!((case.files().iter().map(|it| &it.name)).eq(["op_host/a.h", "op_kernel/a.cpp"]));
    let of_folder = request("a/算子").load(&unpacked(zip_of(&files)));
    assert_eq!(of_folder.unwrap().case, case);

    let bare = load(zip_of(&[("op_kernel/a.cpp", SCALE)])).unwrap().case;
    assert_eq!(bare.files()[0].name, "op_kernel/a.cpp");
}

#[test]
fn an_archive_that_cannot_be_read_says_why() {
    let sound = zip_of(&[("a.cpp", SCALE)]);
    let directory = sound.windows(4).position(|it| it == b"PK\x01\x02").unwrap();
    let with = |at: usize, bytes: &[u8]| {
        let mut zip = sound.clone();
        zip[at..][..bytes.len()].copy_from_slice(bytes);
        zip
    };
    let cases = [
        (Vec::new(), "archive.damaged"),
        (sound[..sound.len() / 2].to_vec(), "archive.damaged"),
        (with(60, b"scratched"), "archive.damaged"),
        (
            with(directory + 24, &9_u32.to_le_bytes()),
            "archive.damaged",
        ),
        (
            with(directory + 24, &(3_u32 << 30).to_le_bytes()),
            "archive.too-large",
        ),
        (with(directory + 8, &[1]), "archive.encrypted"),
        (with(directory + 10, &[12]), "archive.method"),
        (zip_of(&[("notes.txt", "")]), "source.no-files"),
        (
            zip_of(&[("a.cpp", SCALE), ("case.link", "?")]),
            "saved.unreadable",
        ),
    ];
    for (zip, key) in cases {
        let refusal = load(zip).unwrap_err();
        assert_eq!(
            refusal.0[0].message.key(),
            key,
            "{}",
            refusal.text(Lang::En)
        );
    }
}

proptest! {
    #[test]
    fn any_draft_comes_back_as_it_was_typed(
        files in prop::collection::btree_map(
            r"((op_kernel|op_host|p|q|build|tensors|\.\.|\.x)?/){0,2}(a|A|核|case)\.(cpp|h|txt|link)",
            "\\PC{0,20}",
            1..6,
        ),
        fields in prop::collection::btree_map(
            r"shape|cases|(set|in|expect)\.[xy]",
            "(\\PC|\n|&amp;|#){0,12}",
            0..5,
        ),
        folder in "build|op_kernel|\\PC{0,4}",
    ) {
        let files = files.into_iter().map(|(name, text)| (field::source_file(&name), text));
        let mut draft: Draft = files.chain(fields).collect();
        draft.set(field::MODE, field::FULL);
        let zip = archive::write(&folder, &draft, None::<TensorFile<&[u8]>>).unwrap();

        let mut archive = Archive::open("a.zip", zip).unwrap();
        let listing = archive.listing();
        let mut read = |path: &str| String::from_utf8(archive.read(path).unwrap()).unwrap();
        let case_file = saved::case_file(&listing).unwrap();
        let mut saved = SavedCase::open(&listing, case_file, &read(case_file)).unwrap();
        for (name, path) in &saved.sources {
            saved.draft.set(&field::source_file(name), read(path));
        }
        prop_assert_eq!(saved.draft, draft);
    }
}
