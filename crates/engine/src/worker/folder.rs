//! A worker's folder: the project as its tests see it, and everything else that they may write to.

use std::ffi::OsString;
use std::fs::{File, Permissions};
use std::io::{self, Write};
use std::os::unix::fs::{FileExt, OpenOptionsExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, SystemTime};

use regraft_core::patch::Variant;
use regraft_core::source::SourceFile;
use regraft_sandbox::{
    OwnedFolder, Share, Source, View, Workplace, Written, Yard, remove_if_there, short_folder,
};

use super::copy::copy_project;
use super::exchange::{Exchange, PROBES};
use super::layer::{Layer, OUTPUT, remove_bytecode, source_of};
use super::layout::{OWN_FOLDER, mounts};
use super::stamp::Stamp;
use crate::project::PreparedProject;
use crate::project::environment::PLACES;
use crate::project::snapshot::Snapshot;
use crate::project::world::{Setting, Staging};

const OUTPUT_KEPT: u64 = 64 << 10;
const PEAK_MEMORY: &str = "tmp/regraft-peak-memory";

#[derive(Debug)]
pub(crate) struct Folder {
    // Dropped before the folder that holds its layers.
    view: Option<View>,
    owned: OwnedFolder,
    /// A temporary folder with a short path, if the tests need one.
    short: Option<OwnedFolder>,
    refused: Arc<OnceLock<PathBuf>>,
    pub setting: Setting,
    /// The project's root, as the tests know it.
    pub root: PathBuf,
    /// The project's root, as the harness reaches it.
    pub files: PathBuf,
    /// The agent's folder, as the harness reaches it.
    own: PathBuf,
    layers: Vec<Layer>,
    writable: Vec<PathBuf>,
    /// Where a command in a copy may read, if not everywhere.
    readable: Option<Vec<PathBuf>>,
    /// The clean state of the folders that hold a copy.
    around: Vec<Option<Stamp>>,
    snapshot: Arc<Snapshot>,
    /// Each target's path from the root, through no link.
    targets: Arc<[PathBuf]>,
    output: File,
    /// The targets that may not hold their base text.
    edited: Vec<usize>,
    /// No candidate has run here yet.
    is_new: bool,
    share: Share,
}

impl Folder {
    /// A view or a copy in which the targets hold `base`, or else the user's own folder as it is.
    pub(crate) fn new(
        project: &PreparedProject,
        base: &[SourceFile],
        setting: Setting,
    ) -> io::Result<Self> {
        let scratch = project.sandbox().scratch();
        let owned = scratch.folder()?;
        let own = owned.0.join(if setting.staging == Staging::View {
            "own"
        } else {
            ""
        });
        // No real home or temporary folder is empty, and tests that list one rely on that.
        let parts: &[_] = match setting.staging {
            Staging::View => &["tmp"],
            _ => &["tmp/home/.cache", "tmp/home/.config", "shm"],
        };
        parts
            .iter()
            .try_for_each(|part| fs_err::create_dir_all(own.join(part)))?;
        fs_err::write(own.join(PROBES), "")?;
        let mut appending = File::options();
        let output = (appending.read(true).append(true).create(true)).open(owned.0.join(OUTPUT))?;
        let mut folder = Self {
            view: None,
            owned,
            short: setting.moves_temporary.then(short_folder).transpose()?,
            refused: Arc::default(),
            setting,
            root: project.root.clone(),
            files: project.root.clone(),
            own: own.components().collect(),
            layers: Vec::new(),
            writable: Vec::new(),
            readable: None,
            around: Vec::new(),
            snapshot: Arc::clone(&project.snapshot),
            targets: Arc::clone(&project.target_paths),
            output,
            edited: Vec::new(),
            is_new: true,
            share: Share::new(&scratch.room),
        };
        match folder.setting.staging {
            Staging::View => folder.make_view(project)?,
            Staging::Copy => folder.make_copy(project)?,
            Staging::InPlace => return Ok(folder),
        }
        folder.fill(project, base)?;
        folder.remove_hidden(project)?;
        folder.remember();
        Ok(folder)
    }

    fn make_view(&mut self, project: &PreparedProject) -> io::Result<()> {
        let (layers, spare) = (self.owned.0.join("layers"), self.owned.0.join("spare"));
        fs_err::create_dir(&layers)?;
        let mut mounts = mounts(project, &self.setting.writable, &self.own, &spare)?;
        // What the snapshot has is removed from the view, and needs no mount.
        let is_removed = |path: &Path| {
            let is_unpinned = |it: &Path| project.snapshot.unpinned().any(|other| other == it);
            (path.strip_prefix(&project.root))
                .is_ok_and(|it| !it.ancestors().skip(1).any(is_unpinned))
        };
        (self.setting.screen).cover(&mut mounts, is_removed, &spare)?;
        let view = project.sandbox().protections().view(&layers, &mounts)?;
        for (number, mount) in mounts.into_iter().enumerate() {
            let merged = view.path(&mount.at);
            self.layers.push(match mount.source {
                Source::Overlay(lower) => {
                    Layer::new(mount.at, merged, view.upper(number), Some(lower))
                }
                Source::Writable(it) => {
                    Layer::new(mount.at.clone(), it.clone(), it, Some(mount.at))
                }
                Source::ReadOnly | Source::Blank(_) => continue,
            });
        }
        self.writable = Vec::from_iter(self.layers.iter().map(|it| it.merged.clone()));
        // Tests open their output again as /dev/stdout.
        self.writable.push(self.owned.0.join(OUTPUT));
        self.files = view.path(&self.root);
        self.view = Some(view);
        Ok(())
    }

    fn make_copy(&mut self, project: &PreparedProject) -> io::Result<()> {
        self.share.set(self.snapshot.bytes);
        self.root = copy_project(project, &self.own.join("copy"))?;
        self.files.clone_from(&self.root);
        self.layers = vec![
            Layer::plain(self.root.clone(), Some(self.snapshot.path().into())),
            Layer::plain(self.own.join("tmp"), None),
            Layer::plain(self.own.join("shm"), None),
        ];
        (self.layers).extend(self.short.iter().map(|it| Layer::plain(it.0.clone(), None)));
        if !self.setting.screen.hidden.is_empty() {
            let mut screen = self.setting.screen.clone();
            screen.shown.insert(self.own.clone());
            self.readable = Some(screen.readable());
        }
        Ok(())
    }

    fn remove_hidden(&self, project: &PreparedProject) -> io::Result<()> {
        let hidden = self.setting.screen.hidden.iter();
        let inside = hidden.filter_map(|it| it.strip_prefix(&project.root).ok());
        // Any other path may lead through a link, to a file of the user's.
        for path in inside.filter(|it| project.snapshot.has(it)) {
            remove_if_there(&self.files.join(path))?;
        }
        Ok(())
    }

    /// Puts in the shared bytecode, and the targets' `base`.
    fn fill(&self, project: &PreparedProject, base: &[SourceFile]) -> io::Result<()> {
        for (path, bytes) in self.snapshot.bytecode.read().iter() {
            let path = self.files.join(path);
            // Bytecode is only a cache.
            let _ = std::fs::create_dir(path.with_file_name(""));
            let _ = std::fs::write(path, bytes);
        }
        for (target, file) in base.iter().enumerate() {
            // A build must find every target newer than its products.
            if !project.can_fork() || !self.snapshot.holds(&self.targets[target], &file.bytes) {
                self.write(target, &file.bytes)?;
            }
        }
        Ok(())
    }

    pub(crate) fn place(&self) -> Workplace<'_> {
        match (&self.view, self.setting.staging) {
            (Some(view), _) => Workplace::View {
                view,
                root: &self.root,
                network: self.setting.network,
                writable: &self.writable,
            },
            (None, staging) => Workplace::Folder(Yard {
                temporary: self.short.as_ref().map(|it| it.0.as_path()),
                refused: self.setting.notes_refusals.then_some(&self.refused),
                // A user namespace would hide who owns a file.
                is_apart: staging != Staging::InPlace,
                readable: self.readable.as_deref(),
                ..Yard::new(&self.own)
            }),
        }
    }

    /// The variables that tell programs where to keep their files.
    pub(crate) fn variables(&self) -> Vec<(&'static str, OsString)> {
        let users = PLACES
            .into_iter()
            .filter_map(|name| Some((name, std::env::var_os(name)?)));
        let temporary = self
            .short
            .as_ref()
            .map_or(self.own.join("tmp"), |it| it.0.clone());
        let java = format!("-Djava.io.tmpdir={}", temporary.display());
        let java = self
            .setting
            .moves_temporary
            .then_some(("_JAVA_OPTIONS", java.into()));
        let temporary = ("TMPDIR", temporary.into());
        match self.setting.staging {
            Staging::View => users.collect(),
            Staging::Copy => [("HOME", self.own.join("tmp/home").into()), temporary]
                .into_iter()
                .chain(java)
                .collect(),
            Staging::InPlace => users
                .chain([("PYTHONDONTWRITEBYTECODE", "1".into()), temporary])
                .collect(),
        }
    }

    /// The first place outside a watched copy that its tests tried to write to.
    pub(crate) fn refused_write(&self) -> Option<PathBuf> {
        self.refused.get().cloned()
    }

    /// Where the agent may keep files, as the tests know it.
    pub(crate) fn writable(&self) -> &Path {
        self.view
            .as_ref()
            .map_or(&self.own, |_| Path::new(OWN_FOLDER))
    }

    /// A file in [`Self::writable`], as the harness reaches it.
    pub(crate) fn own_file(&self, name: &str) -> PathBuf {
        self.own.join(name)
    }

    pub(crate) fn read_own(&self, name: &str) -> io::Result<Vec<u8>> {
        read_plain_file(&self.own.join(name))
    }

    /// What a target holds now.
    pub(crate) fn read_target(&self, target: usize) -> io::Result<Vec<u8>> {
        read_plain_file(&self.files.join(&self.targets[target]))
    }

    /// Whether any test here has tried to reach a service that the view's own network lacks.
    pub(crate) fn has_missed_a_service(&self) -> bool {
        self.view.as_ref().is_some_and(View::has_missed_a_service)
    }

    /// Takes the present state as the clean one.
    pub(crate) fn remember(&mut self) {
        self.layers.iter_mut().for_each(Layer::remember);
        self.around = self.stamp_around();
    }

    fn stamp_around(&self) -> Vec<Option<Stamp>> {
        let folders = self.root.ancestors().skip(1);
        folders
            .take_while(|it| it.starts_with(&self.own))
            .map(Stamp::of)
            .collect()
    }

    /// Lets later workers start with what the first run here compiled of the snapshot's own files.
    pub(crate) fn share_bytecode(&mut self) {
        let project = self.layers.iter().find(|it| it.at == self.root);
        let Some(project) =
            project.filter(|_| std::mem::take(&mut self.is_new) && self.edited.is_empty())
        else {
            return;
        };
        let is_untouched = |source: PathBuf| {
            let stamp = Stamp::of(&self.files.join(&source));
            stamp
                .is_some_and(|it| it.is_file() && it.is_copy_of(&self.snapshot.path().join(source)))
        };
        for path in project.bytecode() {
            if !self.snapshot.bytecode.read().contains_key(&path)
                && source_of(&path).is_some_and(is_untouched)
                && let Ok(bytes) = std::fs::read(self.files.join(&path))
            {
                self.snapshot.bytecode.write().insert(path, bytes);
            }
        }
    }

    /// Makes the targets hold `variant`, and `base` where that leaves them alone.
    pub(crate) fn install(&mut self, base: &[SourceFile], variant: &Variant) -> io::Result<()> {
        let changed = variant.changed().iter().map(|(file, bytes)| (*file, bytes));
        let now_edited = Vec::from_iter(changed.clone().map(|(file, _)| file));
        let mut undone = std::mem::replace(&mut self.edited, now_edited);
        undone.retain(|file| !self.edited.contains(file));
        for (target, bytes) in changed.chain(undone.into_iter().map(|it| (it, &base[it].bytes))) {
            assert!(
                !self.layers.is_empty(),
                "the user's own files are never edited"
            );
            self.write(target, bytes)?;
            let path = self.root.join(&self.targets[target]);
            let mut layers = self.layers.iter_mut().rev();
            if let Some((path, layer)) =
                layers.find_map(|it| Some((path.strip_prefix(&it.at).ok()?, it)))
            {
                layer.remember_file(path);
            }
        }
        Ok(())
    }

    fn write(&self, target: usize, bytes: &[u8]) -> io::Result<()> {
        let path = self.files.join(&self.targets[target]);
        let metadata = fs_err::symlink_metadata(&path)?;
        if metadata.is_symlink() {
            // It leads out of the project, to a file of the user's.
            fs_err::remove_file(&path)?;
        } else if metadata.permissions().readonly() {
            let mode = metadata.permissions().mode() | 0o200;
            fs_err::set_permissions(&path, Permissions::from_mode(mode))?;
        }
        // Not truncated first, since ext4 would then flush the file to the disk on closing it.
        let mut options = File::options();
        let options = options.write(true).create(true).truncate(false);
        let mut file = options.custom_flags(libc::O_NOFOLLOW).open(&path)?;
        file.write_all(bytes)?;
        file.set_len(bytes.len() as u64)?;
        // Later than every build product in the project, even one from a clock that runs ahead,
        // and by enough for tools that count in whole seconds.
        file.set_modified(SystemTime::now().max(self.snapshot.newest + Duration::from_secs(1)))?;
        // It may also have been compiled under the name of a link.
        let path = &self.targets[target];
        let mut names = self.snapshot.links_to(path).chain([path]);
        names.try_for_each(|name| remove_bytecode(&self.files.join(name)))
    }

    /// Undoes what a candidate wrote, and says if it wrote anything. On failure the folder must be
    /// thrown away.
    pub(crate) fn clean(&mut self) -> io::Result<bool> {
        // A layer may then have been replaced by a link, which must not be followed.
        if self.stamp_around() != self.around {
            return Err(io::Error::other("the folders around the copy changed"));
        }
        let mut layers = self.layers.iter_mut();
        let was_dirty = layers.try_fold(false, |any, it| it.clean().map(|it| it || any))?;
        self.share
            .set(self.layers.iter().map(Layer::clean_bytes).sum());
        self.clear_output().map(|()| was_dirty)
    }

    /// The files of the project, from its root and in order, that were written since it was clean.
    pub(crate) fn written(&self) -> Vec<PathBuf> {
        let layers = self
            .layers
            .iter()
            .filter_map(|it| Some((it.at.strip_prefix(&self.root).ok()?, it)));
        let mut files = Vec::from_iter(
            layers.flat_map(|(at, layer)| layer.written().map(move |it| at.join(it))),
        );
        files.sort();
        files
    }

    /// Where the agent's `peak_memory.py` leaves its count of bytes.
    pub(crate) fn peak_memory_file(&self) -> PathBuf {
        self.writable().join(PEAK_MEMORY)
    }

    pub(crate) fn peak_memory(&self) -> Option<u64> {
        std::fs::read_to_string(self.own.join(PEAK_MEMORY))
            .ok()?
            .parse()
            .ok()
    }

    pub(crate) fn clear_output(&self) -> io::Result<()> {
        if self.output_bytes() > 0 {
            self.output.set_len(0)?;
        }
        Ok(())
    }

    /// The file that takes standard output and error.
    pub(crate) fn output(&self) -> io::Result<File> {
        self.output.try_clone()
    }

    pub(crate) fn output_tail(&self) -> io::Result<Vec<u8>> {
        self.last_output(OUTPUT_KEPT)
    }

    /// Only for a run that kept within the limit on output.
    pub(crate) fn whole_output(&self) -> io::Result<Vec<u8>> {
        self.last_output(u64::MAX)
    }

    fn last_output(&self, bytes: u64) -> io::Result<Vec<u8>> {
        let length = self.output_bytes();
        let mut tail = vec![0; length.min(bytes) as usize];
        (self.output).read_exact_at(&mut tail, length.saturating_sub(bytes))?;
        Ok(tail)
    }

    pub(super) fn exchange(&self) -> Exchange<'_> {
        Exchange(&self.own)
    }
}

/// A link would be followed outside the view, and a pipe would never end.
fn read_plain_file(path: &Path) -> io::Result<Vec<u8>> {
    match path.symlink_metadata()?.is_file() {
        true => std::fs::read(path),
        false => Err(io::Error::other("it is no longer a plain file")),
    }
}

impl Written for Folder {
    /// Bytes written here since the folder was clean.
    fn growth(&self) -> u64 {
        let bytes = self.layers.iter().map(Layer::bytes).sum();
        self.share.set(bytes);
        bytes.saturating_sub(self.layers.iter().map(Layer::clean_bytes).sum())
    }

    fn output_bytes(&self) -> u64 {
        self.output.metadata().map_or(0, |metadata| metadata.len())
    }
}
