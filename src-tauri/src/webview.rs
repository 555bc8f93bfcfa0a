//! The window, and what its web view needs on each system.

use tauri::{App, WebviewUrl, WebviewWindowBuilder, window::Color};

const LARGEST: (f64, f64) = (1680.0, 1000.0);
const SMALLEST: (f64, f64) = (960.0, 600.0);

/// Call before any thread starts.
pub fn prepare_environment() {
    // Without a GPU, WebKitGTK composites in software, which costs the player two frames in five.
    let has_gpu = std::fs::read_dir("/dev/dri").is_ok_and(|mut devices| devices.next().is_some());
    // With NVIDIA's own driver, its DMA-BUF renderer leaves the window blank.
    let has_nvidia_driver = std::path::Path::new("/proc/driver/nvidia").exists();
    for (name, value, wanted) in [
        ("WEBKIT_DISABLE_COMPOSITING_MODE", "1", !has_gpu),
        ("WEBKIT_DISABLE_DMABUF_RENDERER", "1", !has_gpu || has_nvidia_driver),
        // GTK would try out OpenGL in software before it shows the window.
        ("GDK_GL", "disable", !has_gpu),
    ] {
        if cfg!(target_os = "linux") && wanted && std::env::var_os(name).is_none() {
            // SAFETY: the process has one thread.
            unsafe { std::env::set_var(name, value) };
        }
    }
}

pub fn open_window(app: &App) -> tauri::Result<()> {
    let screen = app.primary_monitor()?.or(app.available_monitors()?.pop());
    let room = screen
        .map_or(LARGEST, |screen| screen.work_area().size.to_logical::<f64>(screen.scale_factor()).into());
    let window = WebviewWindowBuilder::new(app, "main", WebviewUrl::default())
        .title("Clipwright")
        .inner_size(room.0.min(LARGEST.0), room.1.min(LARGEST.1))
        .min_inner_size(SMALLEST.0, SMALLEST.1)
        .background_color(Color(0x1b, 0x1b, 0x1b, 0xff))
        .center()
        // On Windows, F5 would reload the page and Ctrl+P would print it.
        .browser_accelerator_keys(false)
        .build()?;
    #[cfg(target_os = "linux")]
    window.with_webview(|webview| {
        let webview = webview.inner();
        compose_in_fields(&webview);
        // Reading the dictionaries would hold up the first picture.
        webkit2gtk::glib::timeout_add_seconds_local_once(2, move || check_spelling(&webview));
    })?;
    window.set_focus()
}

/// wry keeps an input method's unfinished word out of its field, so a click elsewhere would lose it.
#[cfg(target_os = "linux")]
fn compose_in_fields(webview: &webkit2gtk::WebView) {
    use webkit2gtk::{InputMethodContextExt, WebViewExt};

    if let Some(input_method) = webview.input_method_context() {
        input_method.set_enable_preedit(true);
    }
}

/// WebKitGTK checks spelling only when told to, and in the languages that it is given.
#[cfg(target_os = "linux")]
fn check_spelling(webview: &webkit2gtk::WebView) {
    use webkit2gtk::{WebContextExt, WebViewExt, glib};

    let Some(context) = webview.context() else { return };
    let of_user = glib::language_names();
    // Benchmarks are mostly written in English, whatever the desktop speaks.
    let languages =
        of_user.iter().map(|name| name.as_str()).filter(|name| name.len() == 5 && name.contains('_'));
    context.set_spell_checking_languages(&languages.chain(["en_US"]).collect::<Vec<_>>());
    context.set_spell_checking_enabled(true);
}
