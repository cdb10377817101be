// Calling out what is new at the table: aloud if that is switched on, and to a screen reader.

const voice = window.speechSynthesis;
const live = document.getElementById("calls");
let unlocked = false;

export function callOut(screen, before) {
  const undone = before && screen.undos > before.undos;
  if (undone || (before?.speaks && !screen.speaks)) voice?.cancel();
  if (before?.run !== screen.run || before.language !== screen.language) return;
  const news = screen.calls.filter((call) => !before.calls.includes(call));
  if (!news.length) return;
  live.textContent = news.join(" ");
  if (undone || !screen.speaks || !voice) return;
  voice.cancel(); // or the voice would fall behind a quick table
  for (const call of news) {
    const utterance = new SpeechSynthesisUtterance(call);
    utterance.lang = screen.language;
    voice.speak(utterance);
  }
}

// Safari lets a page speak only once it has done so in answer to a tap.
export function unlockVoice() {
  if (!unlocked) voice?.speak(new SpeechSynthesisUtterance(""));
  unlocked = true;
}
