fn main() -> Result<(), Box<dyn std::error::Error>> {
    // The page is granted no capability, and this folder does not exist. Naming a pattern stops
    // Tauri from watching its own missing default, which would rebuild the shell every time.
    let attributes =
        tauri_build::Attributes::new().capabilities_path_pattern("src-tauri/capabilities/*");
    Ok(tauri_build::try_build(attributes)?)
}
