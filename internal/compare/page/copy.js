// copyOnClick makes a button copy a text. Where the browser keeps the clipboard from
// the page, as it does on plain HTTP, the user is offered the text to copy by hand.
function copyOnClick(button, text) {
  const label = button.textContent;
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(text());
      button.textContent = "Copied";
      setTimeout(() => (button.textContent = label), 1500);
    } catch {
      prompt(label, text());
    }
  });
}
