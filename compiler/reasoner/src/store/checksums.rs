//! A checksum on each page of a store, so that damage is an error and never another answer.
//!
//! SQLite has none of its own: a flipped bit in an index only makes a look-up miss. So a store is
//! opened through a VFS that passes everything on to the system's, but seals each page that it
//! writes and checks each that it reads. The seal stands in bytes that SQLite reserves at the end of
//! a page. The write-ahead log needs none, since it has checksums already.
//!
//! A seal of zeros is accepted. That is what SQLite's own tools leave when they rebuild a store.

#![allow(
    unsafe_code,
    reason = "SQLite takes a VFS only as a table of C functions"
)]

use std::ffi::{CStr, c_int, c_void};
use std::sync::LazyLock;

use rusqlite::ffi::{self, sqlite3_file, sqlite3_filename, sqlite3_io_methods, sqlite3_vfs};

pub(super) const PAGE_BYTES: usize = 4096;
pub(super) const SEAL_BYTES: usize = 8;

const NAME: &CStr = c"acec-checksums";
const HEADER_BYTES: usize = 100;
/// Where the header says how many bytes of each page are reserved.
const RESERVED_AT: usize = 20;
/// The fields of the header that a backup changes. Then those that have errors of their own: SQLite's
/// mark, the format's version and the application's id.
const UNSEALED_FIELDS: [std::ops::Range<usize>; 7] =
    [18..20, 24..28, 40..44, 92..100, 0..16, 60..64, 68..72];

type Page = [u8; PAGE_BYTES];

/// The name of the VFS, which is registered on first use.
pub(super) fn vfs() -> &'static CStr {
    static REGISTERED: LazyLock<()> = LazyLock::new(|| {
        // SAFETY: SQLite's default VFS lives as long as the process, and so does the leaked copy.
        unsafe {
            let system = ffi::sqlite3_vfs_find(std::ptr::null());
            assert!(!system.is_null(), "SQLite has a default VFS");
            let own = sqlite3_vfs {
                szOsFile: (shim_offset(system) + size_of::<Shim>()) as c_int,
                zName: NAME.as_ptr(),
                xOpen: Some(open),
                ..*system
            };
            ffi::sqlite3_vfs_register(Box::into_raw(Box::new(Vfs { own, system })).cast(), 0);
        }
    });
    LazyLock::force(&REGISTERED);
    NAME
}

/// A CRC and its complement, so that no few flips turn it into zeros. The page's place counts too.
fn seal_of(page: &Page, offset: i64) -> [u8; SEAL_BYTES] {
    let mut start: [u8; HEADER_BYTES] = *page
        .first_chunk()
        .expect("a page is longer than the header");
    if offset == 0 {
        UNSEALED_FIELDS.into_iter().for_each(|it| start[it].fill(0));
    }
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(&offset.to_le_bytes());
    hasher.update(&start);
    hasher.update(&page[HEADER_BYTES..PAGE_BYTES - SEAL_BYTES]);
    let crc = hasher.finalize();
    (u64::from(crc) << 32 | u64::from(!crc)).to_le_bytes()
}

/// Checks a page and clears its seal. Whatever program moves the page from the log into the file
/// then leaves no stale one.
fn unseal(page: &mut Page, offset: i64) -> bool {
    let found = page[PAGE_BYTES - SEAL_BYTES..].to_owned();
    page[PAGE_BYTES - SEAL_BYTES..].fill(0);
    found == [0; SEAL_BYTES] || found == seal_of(page, offset)
}

#[repr(C)]
struct Vfs {
    own: sqlite3_vfs,
    system: *mut sqlite3_vfs,
}

/// It stands behind the system's own data about a file, whose `pMethods` points here.
#[repr(C)]
struct Shim {
    own: sqlite3_io_methods,
    read: unsafe extern "C" fn(*mut sqlite3_file, *mut c_void, c_int, i64) -> c_int,
    write: unsafe extern "C" fn(*mut sqlite3_file, *const c_void, c_int, i64) -> c_int,
    /// `None` while the file is empty.
    has_seals: Option<bool>,
}

/// # Safety
/// `system` must be a registered VFS.
unsafe fn shim_offset(system: *const sqlite3_vfs) -> usize {
    (unsafe { (*system).szOsFile } as usize).next_multiple_of(align_of::<Shim>())
}

unsafe extern "C" fn open(
    vfs: *mut sqlite3_vfs,
    name: sqlite3_filename,
    file: *mut sqlite3_file,
    flags: c_int,
    flags_taken: *mut c_int,
) -> c_int {
    // SAFETY: `vfs` is the one that was registered, and `file` has the size that it asked for.
    unsafe {
        let system = (*vfs.cast::<Vfs>()).system;
        let Some(open) = (*system).xOpen else {
            return ffi::SQLITE_CANTOPEN;
        };
        let code = open(system, name, file, flags, flags_taken);
        if code == ffi::SQLITE_OK
            && flags & ffi::SQLITE_OPEN_MAIN_DB != 0
            && let methods = *(*file).pMethods
            && let (Some(system_read), Some(system_write)) = (methods.xRead, methods.xWrite)
        {
            let shim = file.byte_add(shim_offset(system)).cast::<Shim>();
            shim.write(Shim {
                own: sqlite3_io_methods {
                    xRead: Some(read),
                    xWrite: Some(write),
                    ..methods
                },
                read: system_read,
                write: system_write,
                has_seals: None,
            });
            (*file).pMethods = shim.cast();
        }
        code
    }
}

/// The file's shim, once the header has been looked at.
///
/// # Safety
/// `open` must have given the file a shim.
unsafe fn shim_of(file: *mut sqlite3_file) -> *mut Shim {
    unsafe {
        let (shim, mut reserved) = ((*file).pMethods.cast::<Shim>().cast_mut(), 0u8);
        if (*shim).has_seals.is_none()
            && ((*shim).read)(file, (&raw mut reserved).cast(), 1, RESERVED_AT as i64)
                == ffi::SQLITE_OK
        {
            (*shim).has_seals = Some(usize::from(reserved) == SEAL_BYTES);
        }
        shim
    }
}

unsafe extern "C" fn read(
    file: *mut sqlite3_file,
    into: *mut c_void,
    length: c_int,
    offset: i64,
) -> c_int {
    // SAFETY: only a shim has this method. `into` has room for `length` bytes, and they are copied
    // from within the page.
    unsafe {
        let shim = shim_of(file);
        // SQLite peeks at the header without a lock, while another process may be writing it.
        let is_peek = offset + i64::from(length) <= HEADER_BYTES as i64;
        if (*shim).has_seals != Some(true) || is_peek {
            return ((*shim).read)(file, into, length, offset);
        }
        // The end of a long value is read as a part of a page.
        let within = (offset % PAGE_BYTES as i64) as usize;
        let (mut page, start) = ([0; PAGE_BYTES], offset - within as i64);
        let code = ((*shim).read)(file, page.as_mut_ptr().cast(), PAGE_BYTES as c_int, start);
        if code != ffi::SQLITE_OK && code != ffi::SQLITE_IOERR_SHORT_READ {
            return code;
        }
        if within + length as usize > PAGE_BYTES || !unseal(&mut page, start) {
            return ffi::SQLITE_IOERR_DATA;
        }
        (into.cast::<u8>()).copy_from_nonoverlapping(page.as_ptr().add(within), length as usize);
        code
    }
}

unsafe extern "C" fn write(
    file: *mut sqlite3_file,
    from: *const c_void,
    length: c_int,
    offset: i64,
) -> c_int {
    // SAFETY: only a shim has this method, and `from` has `length` bytes.
    unsafe {
        let shim = shim_of(file);
        if length as usize != PAGE_BYTES {
            return ((*shim).write)(file, from, length, offset);
        }
        let mut page = from.cast::<Page>().read();
        if offset == 0 {
            (*shim).has_seals = Some(usize::from(page[RESERVED_AT]) == SEAL_BYTES);
        }
        if (*shim).has_seals == Some(true) {
            let seal = seal_of(&page, offset);
            page[PAGE_BYTES - SEAL_BYTES..].copy_from_slice(&seal);
        }
        ((*shim).write)(file, page.as_ptr().cast(), length, offset)
    }
}
