//! The main loop: connect to the panel, run the app on it until a fault, and connect again.

use core::convert::Infallible;
use core::future::{pending, poll_fn};
use core::pin::{Pin, pin};
use core::task::{Context, Poll};

use embassy_futures::select::{Either, select, select3};
use embassy_futures::yield_now;
use lifelet_app::{App, Ending, Event, Subject, Tick};

use crate::driver::{PanelDriver, PanelRam};
use crate::{Board, ButtonLatch, Config, Fault, Port, Wiring, trace};

/// Longer than a whole frame takes even at 100 kHz.
const TIMEOUT_MS: u32 = 150;
/// The wait between attempts to connect, and half of the LED's blink.
const RETRY_MS: u32 = 200;

/// The 7 KiB of buffers that [`run`] works in. It starts as zeros, so keep it in a static.
pub struct Memory {
    app: lifelet_app::Memory,
    shown: PanelRam,
}

impl Memory {
    /// All zeros.
    pub const fn new() -> Self {
        Self { app: lifelet_app::Memory::new(), shown: [[0; _]; _] }
    }
}

impl Default for Memory {
    fn default() -> Self {
        Self::new()
    }
}

/// The panel's address if its bus has any, or why it cannot be reached.
pub(crate) type PanelStatus = Result<Option<u8>, Fault>;

/// Whatever else the show's task has to do. It may change the app, and the panel that is driven.
pub(crate) trait FrameHook<'m> {
    /// Whether it does anything, so that code for it can be left out if not.
    const IS_PRESENT: bool = true;

    /// Before the first frame.
    async fn open(&mut self, _: &mut impl Board, _: &mut App<'m>, _: &mut Config) {}

    /// Before each frame, and between attempts to connect.
    async fn between_frames(
        &mut self,
        _: &mut impl Board,
        _: &mut App<'m>,
        _: &mut Config,
        _: PanelStatus,
    ) {
    }

    /// After each frame.
    fn after_frame(&self) {}

    /// Returns when it wants attending to.
    async fn wants_attention(&self) {
        pending().await
    }
}

impl FrameHook<'_> for () {
    const IS_PRESENT: bool = false;
}

/// Runs the show for ever. While there is no panel the show waits and the LED blinks.
pub async fn run(
    board: &mut impl Board,
    wiring: &mut impl Wiring,
    buttons: &ButtonLatch,
    config: Config,
    memory: &mut Memory,
) -> ! {
    match run_with_hook(board, wiring, buttons, config, memory, &mut ()).await {}
}

pub(crate) async fn run_with_hook<'m, A: FrameHook<'m>>(
    board: &mut impl Board,
    wiring: &mut impl Wiring,
    buttons: &ButtonLatch,
    mut config: Config,
    memory: &'m mut Memory,
    hook: &mut A,
) -> Infallible {
    let mut slot = None;
    let app = start(&mut slot, &mut memory.app, config);
    hook.open(board, app, &mut config).await;
    let seed = config.seed;
    let height = config.panel.size().height();
    log!(
        info,
        "Lifelet starts with seed {=u32}, for a 128x{=u32} {}",
        seed,
        height,
        config.controller
    );
    let mut unshown = None;
    let mut last_fault = None;
    let mut led = false;
    loop {
        board.feed_watchdog();
        let connection = within_timeout(board, pin!(wiring.connect())).await;
        let fault = match connection {
            Ok(port) => {
                last_fault = None;
                led = false;
                board.set_led(led);
                let mut driver = PanelDriver::new(port, config, &mut memory.shown);
                let Err(fault) =
                    play(board, &mut driver, buttons, app, &mut config, &mut unshown, hook).await
                else {
                    continue;
                };
                fault
            }
            Err(fault) => fault,
        };
        if last_fault.replace(fault) != Some(fault) {
            log!(warn, "{}", fault);
        }
        led = !led;
        board.set_led(led);
        hook.between_frames(board, app, &mut config, Err(fault)).await;
        select(board.sleep(RETRY_MS), hook.wants_attention()).await;
    }
}

/// Made here, the app crosses the stack once. Made in [`run`], its size would be part of every poll's frame.
#[inline(never)]
fn start<'a, 'm>(
    slot: &'a mut Option<App<'m>>,
    memory: &'m mut lifelet_app::Memory,
    config: Config,
) -> &'a mut App<'m> {
    slot.insert(App::new(memory, config.panel, config.seed))
}

/// `unshown` is a tick whose frame has yet to reach the panel whole. It returns without a fault when
/// `config` has changed.
async fn play<'m, A: FrameHook<'m>>(
    board: &mut impl Board,
    driver: &mut PanelDriver<'_, impl Port>,
    buttons: &ButtonLatch,
    app: &mut App<'m>,
    config: &mut Config,
    unshown: &mut Option<Tick>,
    hook: &mut A,
) -> Result<(), Fault> {
    loop {
        hook.between_frames(board, app, config, Ok(driver.port.address())).await;
        if A::IS_PRESENT && *config != driver.config {
            return within_timeout(board, pin!(driver.switch_off())).await;
        }
        let tick = *unshown.get_or_insert_with(|| {
            let tick = Tick { time: board.now(), buttons: buttons.take() };
            app.tick(tick).into_iter().for_each(log_event);
            tick
        });
        within_timeout(board, pin!(driver.show(app.frame(), app.lighting(), board.now()))).await?;
        trace::shown(config.seed, tick);
        hook.after_frame();
        *unshown = None;
        board.feed_watchdog();

        match app.wait().saturating_sub(board.now().wrapping_sub(tick.time)) {
            // The buttons are followed in this same task, so they must get their turn.
            0 => yield_now().await,
            rest => _ = select3(board.sleep(rest), buttons.press(), hook.wants_attention()).await,
        }
    }
}

/// `work` is pinned by the caller, so that it is made in place and never copied across the stack.
async fn within_timeout<T>(
    board: &impl Board,
    mut work: Pin<&mut impl Future<Output = Result<T, Fault>>>,
) -> Result<T, Fault> {
    /// Inlined, the bus's temporaries would lie on the stack under every tick of the app.
    #[inline(never)]
    fn poll_out_of_line<F: Future>(
        work: Pin<&mut F>,
        context: &mut Context<'_>,
    ) -> Poll<F::Output> {
        work.poll(context)
    }
    match select(
        poll_fn(|context| poll_out_of_line(work.as_mut(), context)),
        board.sleep(TIMEOUT_MS),
    )
    .await
    {
        Either::First(result) => result,
        Either::Second(()) => Err(Fault::Timeout),
    }
}

fn log_event(event: Event) {
    match event {
        Event::Started(Subject::Soup(seed), size) => {
            log!(info, "playing soup:{=u32}@{=u32}x{=u32}", seed, size.width(), size.height());
        }
        Event::Started(Subject::Entry(entry), _) => log!(info, "playing the {=str}", entry.name()),
        Event::Ended(Ending::Settled(cycle)) if cycle.died => {
            log!(info, "died out at {=u64}", cycle.start)
        }
        Event::Ended(Ending::Settled(cycle)) => {
            log!(info, "settled at {=u64}, period {=u64}", cycle.start, cycle.period)
        }
        Event::Ended(Ending::GaveUp(generation)) => {
            log!(info, "did not settle by {=u64}", generation)
        }
        _ => {}
    }
}
