//! Hands the report to `run.mjs` from WebAssembly.

#![no_main]

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    safe fn print(text: *const u8, len: usize);
}

#[unsafe(no_mangle)]
extern "C" fn run() {
    let report = probes::report();
    print(report.as_ptr(), report.len());
}
