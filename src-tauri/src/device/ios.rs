use std::{
    fs, io,
    sync::mpsc,
    time::{Duration, UNIX_EPOCH},
};

use block2::RcBlock;
use dobbar_app::{Contents, Message, Reminder, Reminding};
use objc2::{
    MainThreadOnly,
    rc::Retained,
    runtime::{AnyObject, Bool},
};
use objc2_foundation::{NSArray, NSData, NSError, NSString};
use objc2_ui_kit::{
    UIActivityType, UIActivityViewController, UIImage, UIPopoverArrowDirection, UIViewController,
};
use tauri::{AppHandle, Manager, Runtime, WebviewWindow};
use tauri_plugin_dialog::DialogExt;
use tauri_plugin_notification::{NotificationExt, PermissionState, Schedule};

/// False if the player sent nothing.
#[allow(unsafe_code, reason = "Tauri hands over its view controller as a pointer")]
pub fn show_share_sheet<R: Runtime>(
    window: &WebviewWindow<R>,
    Message { text, picture }: Message,
) -> io::Result<bool> {
    let picture = picture.map(|png| crate::device::bytes(Contents::Picture(png))).transpose()?;
    let (sender, was_sent) = mpsc::channel();
    let show = move |view: tauri::webview::PlatformWebview| {
        // SAFETY: this runs on the main thread, and the window keeps its controller alive.
        if let Some(parent) = unsafe { view.view_controller().cast::<UIViewController>().as_ref() }
        {
            present(parent, &text, picture.as_deref(), sender);
        }
    };
    window.with_webview(show).map_err(io::Error::other)?;
    was_sent.recv().map_err(io::Error::other)
}

#[allow(unsafe_code, reason = "UIKit takes untyped items and a raw block")]
fn present(parent: &UIViewController, text: &str, png: Option<&[u8]>, ended: mpsc::Sender<bool>) {
    let mut items: Vec<Retained<AnyObject>> = vec![NSString::from_str(text).into()];
    let image = png.and_then(|png| UIImage::imageWithData(&NSData::with_bytes(png)));
    items.extend(image.map(Into::into));
    let on_end = RcBlock::new(
        move |_: *mut UIActivityType, was_sent: Bool, _: *mut NSArray, _: *mut NSError| {
            let _ = ended.send(was_sent.as_bool());
        },
    );
    // SAFETY: strings and images are among the items that it takes, and it copies the block.
    let sheet = unsafe {
        let sheet = UIActivityViewController::initWithActivityItems_applicationActivities(
            UIActivityViewController::alloc(parent.mtm()),
            &NSArray::from_retained_slice(&items),
            None,
        );
        sheet.setCompletionWithItemsHandler(RcBlock::as_ptr(&on_end));
        sheet
    };
    // An iPad shows it as a popover, and traps if that has nowhere to point.
    if let (Some(popover), Some(view)) = (sheet.popoverPresentationController(), parent.view()) {
        popover.setSourceView(Some(&view));
        popover.setSourceRect(view.bounds());
        popover.setPermittedArrowDirections(UIPopoverArrowDirection::empty());
    }
    parent.presentViewController_animated_completion(&sheet, true, None);
}

/// False if the player picked nothing. The dialog gives no leave to write: it exports the file of
/// this name from the app's documents, so that is written first.
pub fn save_to_picked_file<R: Runtime>(
    window: &WebviewWindow<R>,
    name: String,
    bytes: &[u8],
) -> io::Result<bool> {
    let folder = window.path().document_dir().map_err(io::Error::other)?;
    let original = folder.join(&name);
    fs::create_dir_all(&folder)?;
    fs::write(&original, bytes)?;
    let exported = window.dialog().file().set_file_name(name).blocking_save_file();
    fs::remove_file(original)?;
    Ok(exported.is_some())
}

pub fn remind<R: Runtime>(app: &AppHandle<R>, reminder: Option<Reminder>) -> io::Result<Reminding> {
    let notifications = app.notification();
    notifications.cancel_all().map_err(io::Error::other)?;
    let Some(reminder) = reminder else { return Ok(Reminding::Set) };
    let permission = match reminder.may_ask {
        true => notifications.request_permission(),
        false => notifications.permission_state(),
    };
    if permission.map_err(io::Error::other)? != PermissionState::Granted {
        return Ok(Reminding::NotAllowed);
    }
    for (id, time) in (1..).zip(reminder.times(&chrono::Local)) {
        // The plugin writes the date as UTC, and its Swift reads that as the phone's own time.
        let since_1970 =
            Duration::from_secs(time.naive_local().and_utc().timestamp().unsigned_abs());
        let date = (UNIX_EPOCH + since_1970).into();
        let schedule = Schedule::At { date, repeating: false, allow_while_idle: false };
        let builder = notifications.builder().id(id).title(&reminder.title).body(&reminder.body);
        builder.schedule(schedule).show().map_err(io::Error::other)?;
    }
    Ok(Reminding::Set)
}
