import { element, openDialog } from "./dom";
import { choose, type Settings, settings } from "./settings";

/** Browsers allow it only from within a gesture. */
export async function applyFullscreen(): Promise<void> {
  const change = settings.fullscreen
    ? document.documentElement.requestFullscreen?.({ navigationUI: "hide" })
    : document.fullscreenElement && document.exitFullscreen();
  await change?.catch(() => choose({ fullscreen: false }));
}

export function connectSettingsPanel(): void {
  const panel = element("settings", HTMLDialogElement);
  const volume = element("volume", HTMLInputElement);
  const quality = element("quality", HTMLSelectElement);
  const offered = {
    sound: true,
    shake: true,
    vibration: "vibrate" in navigator && navigator.maxTouchPoints > 0,
    fullscreen: document.fullscreenEnabled,
  };

  for (const key of Object.keys(offered) as (keyof typeof offered)[]) {
    const toggle = element(key, HTMLInputElement);
    toggle.checked = settings[key];
    toggle.onchange = () => choose({ [key]: toggle.checked });
    if (!offered[key]) toggle.parentElement?.remove();
    if (key !== "fullscreen") continue;
    toggle.addEventListener("change", () => {
      // The full screen would cover a dialog that was opened before it.
      panel.close();
      void applyFullscreen();
    });
    document.addEventListener("fullscreenchange", () => {
      toggle.checked = Boolean(document.fullscreenElement);
      choose({ fullscreen: toggle.checked });
    });
  }
  volume.valueAsNumber = settings.volume;
  volume.oninput = () => choose({ volume: volume.valueAsNumber });
  quality.value = settings.quality;
  quality.onchange = () => choose({ quality: quality.value as Settings["quality"] });

  for (const button of document.querySelectorAll<HTMLElement>(".opens-settings")) {
    button.onclick = (press) => openDialog(panel, press);
  }
}
