"""Chromium with the features taken away that Safari 15.0 lacks, by MDN's compatibility data."""

import re

_WITHOUT_FEATURES = """(() => {
  const lacking = [
    [AbortSignal, "timeout any"],
    [Array.prototype, "at findLast findLastIndex toSorted toReversed toSpliced with"],
    [String.prototype, "at"],
    [Object, "hasOwn groupBy"],
    [Promise, "withResolvers"],
    [URL, "canParse parse"],
    [URLSearchParams.prototype, "size"],
    [Iterator.prototype, "map filter find some every flatMap forEach reduce toArray"],
    [HTMLFormElement.prototype, "requestSubmit"],
    [HTMLDialogElement.prototype, "show showModal close open"],
    [HTMLElement.prototype, "inert"],
    [SubmitEvent.prototype, "submitter"],
    [Element.prototype, "requestFullscreen"],
    [Document.prototype, "exitFullscreen fullscreenElement"],
    [window, "HTMLDialogElement structuredClone BroadcastChannel"],
  ];
  for (const [owner, names] of lacking) for (const name of names.split(" ")) delete owner[name];
  window.FormData = class extends FormData { constructor(form) { super(form); } };
  for (const owner of [Element.prototype, Document.prototype]) {
    for (const name of ["matches", "closest", "querySelector", "querySelectorAll"]) {
      const original = owner[name];
      if (!original) continue;
      owner[name] = function (selector) {
        return original.call(this, selector.replace(/:(has|modal|focus-visible)/g, ":no-$1"));
      };
    }
  }
})()"""
_NEWER_STYLES = re.compile(
    r":has|:focus-visible|::backdrop|color-mix|container-type|(?<=\d)(cq\w+|[dls]v[hw])|anywhere"
)


def as_safari_15(context):
    def misspell_newer_styles(route):
        response = route.fetch()
        route.fulfill(response=response, body=_NEWER_STYLES.sub(r"\g<0>x", response.text()))

    context.add_init_script(_WITHOUT_FEATURES)
    context.route(re.compile(r"/(desk|phone)\.css"), misspell_newer_styles)
