// A box for one highlight. It grows with its text, counts at every key and marks what is over the limit.
// It reports at each pause, and never replaces text that the server has not yet answered for.

const PAUSE_MS = 450
const RETRY_MS = 4000
const boxes = new WeakMap()
const focused = new Set()

export default function ({ parentElement, data, setStateValue }) {
  const root = parentElement.querySelector(".hl-box")
  if (!boxes.has(root)) boxes.set(root, new LineBox(root, data))
  boxes.get(root).receive(data, setStateValue)
}

class LineBox {
  constructor(root, data) {
    this.field = root.querySelector("textarea")
    this.backdrop = root.querySelector(".hl-backdrop")
    this.counter = root.querySelector(".hl-count")
    this.data = data
    this.field.value = data.text
    this.base = data.stored
    this.timer = null // set while there are keys that were not yet reported
    this.awaited = null // the report that the server has not yet answered
    this.overdue = false

    this.field.addEventListener("input", () => this.onInput())
    this.field.addEventListener("blur", () => this.onBlur())
    this.field.addEventListener("keydown", event => this.onKey(event))
  }

  receive(data, setStateValue) {
    const changed = data.text !== this.data.text
    // The server was restarted, and has forgotten whatever it had not saved.
    const forgotten = data.token !== this.data.token && (this.awaited || this.data.text !== this.data.stored)
    this.data = data
    this.setStateValue = setStateValue
    if (forgotten) {
      this.awaited ? this.send() : this.report(false)
    } else if (this.awaited?.serial === data.answered) {
      const { text, entered } = this.awaited
      this.awaited = null
      this.overdue = false
      this.base = data.stored
      // An entered line was taken away. Whatever was typed after Enter stays.
      if (entered && !data.text) this.field.value = this.field.value.replace(text, "")
      if (entered && this.field.value !== data.text) this.onInput()
    } else if (!this.awaited && !this.timer) {
      if (changed) this.field.value = data.text
      this.base = data.stored
    }
    if (data.focus && !focused.has(data.focus)) {
      focused.add(data.focus)
      this.field.focus()
      this.field.setSelectionRange(this.field.value.length, this.field.value.length)
    }
    this.field.placeholder = data.adds ? data.label : ""
    this.field.setAttribute("aria-label", data.label)
    this.draw()
  }

  onInput() {
    // A line break comes with pasted text, and a highlight is one line.
    if (this.field.value.includes("\n")) {
      const caret = this.field.selectionStart
      this.field.value = this.field.value.replaceAll("\n", " ")
      this.field.setSelectionRange(caret, caret)
    }
    this.draw()
    clearTimeout(this.timer)
    this.timer = setTimeout(() => this.report(false), PAUSE_MS)
  }

  onBlur() {
    if (this.timer) this.report(false)
    if (!this.data.adds && !this.field.value.trim()) {
      this.field.value = this.data.text
      this.draw()
    }
  }

  onKey(event) {
    if (event.isComposing) return
    if (event.key === "Enter") event.preventDefault()
    if (event.key === "Enter" && this.data.adds) this.report(true)
    else if (event.key === "Enter" || event.key === "Escape") this.field.blur()
  }

  report(entered) {
    clearTimeout(this.timer)
    this.timer = null
    // An emptied highlight is about to be typed afresh; removing one is a button of its own.
    if (!this.data.adds && !this.field.value.trim()) return
    if (this.awaited?.entered) return
    const serial = `${Date.now()}-${Math.random()}`
    this.awaited = { serial, text: this.field.value, base: this.base, entered }
    this.send()
  }

  // A report is lost while the connection is down, so it is sent until it is answered.
  send() {
    this.setStateValue("typed", { ...this.awaited, token: this.data.token, sent: Date.now() })
    clearTimeout(this.retry)
    this.retry = setTimeout(() => {
      if (!this.awaited || !this.field.isConnected) return
      this.overdue = true
      this.draw()
      this.send()
    }, RETRY_MS)
  }

  // The count is the core's: code points after NFC, without outer white space.
  draw() {
    const text = this.field.value.normalize("NFC")
    const length = [...text.trim()].length
    const over = length - this.data.limit
    const signs = [...text]
    const cut = over > 0 ? text.length - text.trimStart().length + this.data.limit : signs.length
    const excess = document.createElement("mark")
    excess.textContent = signs.slice(cut).join("")
    this.backdrop.replaceChildren(signs.slice(0, cut).join(""), excess, "\u200b")
    const notes = [`${length} / ${this.data.limit}`, over > 0 && `${over} over`, this.overdue && "not saved yet"]
    this.counter.textContent = notes.filter(Boolean).join(" · ")
    this.counter.classList.toggle("hl-over", over > 0 || this.overdue)
    this.counter.hidden = length === 0 && this.data.adds
  }
}
