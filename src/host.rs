//! What the game asks of the web page. `web/site/host.js` answers, and says what each call does.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_namespace = burrowfieldHost)]
extern "C" {
    pub fn parameters() -> String;
    pub fn address() -> String;
    #[wasm_bindgen(js_name = showQuery)]
    pub fn show_query(query: &str);
    #[wasm_bindgen(js_name = holdBack)]
    pub fn hold_back(wanted: bool);
    #[wasm_bindgen(js_name = takeBack)]
    pub fn take_back() -> bool;
    #[wasm_bindgen(js_name = takePinch)]
    pub fn take_pinch() -> f32;
    #[wasm_bindgen(js_name = isTouchScreen)]
    pub fn is_touch_screen() -> bool;
    #[wasm_bindgen(js_name = takePictures)]
    pub fn take_pictures() -> Option<Vec<u8>>;
    pub fn ready();
    pub fn wait();
    pub fn heartbeat();
    pub fn print(result: &str);
    pub fn fail(sentence: &str);
    #[wasm_bindgen(js_name = refuseLink)]
    pub fn refuse_link(cause: &str);
    #[wasm_bindgen(js_name = onLeaving)]
    pub fn on_leaving(save: JsValue);
    #[wasm_bindgen(js_name = canFillScreen)]
    pub fn can_fill_screen() -> bool;
    #[wasm_bindgen(js_name = fillsScreen)]
    pub fn fills_screen() -> bool;
    #[wasm_bindgen(js_name = fillScreen)]
    pub fn fill_screen(wanted: bool);
    pub fn copy(text: &str, done: JsValue);
    pub fn download(name: &str, bytes: &[u8]);
    #[wasm_bindgen(js_name = pickFile)]
    pub fn pick_file(most_bytes: usize, done: JsValue);
    #[wasm_bindgen(js_name = claimFarm)]
    pub fn claim_farm() -> Option<bool>;
    #[wasm_bindgen(js_name = releaseFarm)]
    pub fn release_farm();
    #[wasm_bindgen(js_name = forgetsStorage)]
    pub fn forgets_storage() -> bool;
    #[wasm_bindgen(js_name = offerOwnTab)]
    pub fn offer_own_tab();
    #[wasm_bindgen(js_name = keepStorage)]
    pub fn keep_storage();
    #[wasm_bindgen(catch)]
    pub fn keys() -> Result<Vec<String>, JsValue>;
    #[wasm_bindgen(catch)]
    pub fn read(key: &str) -> Result<Option<String>, JsValue>;
    #[wasm_bindgen(catch)]
    pub fn write(key: &str, text: &str) -> Result<(), JsValue>;
    #[wasm_bindgen(catch)]
    pub fn remove(key: &str) -> Result<(), JsValue>;
}

/// Waits for a call that answers through a callback.
pub async fn answer<T: wasm_bindgen::convert::FromWasmAbi + 'static>(
    call: impl FnOnce(JsValue),
) -> Option<T> {
    let (sender, receiver) = async_channel::bounded(1);
    call(Closure::once_into_js(move |answer: T| drop(sender.try_send(answer))));
    receiver.recv().await.ok()
}
