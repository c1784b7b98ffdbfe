/** Copy a field's text, and say whether that worked. If not, it is left selected. */
export function copyFrom(field: HTMLInputElement): boolean {
  field.focus();
  field.setSelectionRange(0, field.value.length);
  // `navigator.clipboard` does not exist over plain HTTP, which is how a home network serves.
  return document.execCommand("copy");
}
