use std::process::ExitCode;

fn main() -> ExitCode {
    // Batches of texts already fill every core, and candle's own spinning threads would take half of that time.
    // SAFETY: no other thread has started, so none can be reading the environment.
    #[allow(unsafe_code)]
    unsafe {
        std::env::set_var("CANDLE_NUM_THREADS", "1");
    }
    match peerloom::cli::run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
