# The words for a finding that depends on something unknown.
phrases:
  - {name: not-checked, text: "{outlook}: {message} advisor did not check {unknowns}."}
  - {name: depends-on-input, text: "{outlook}: {message} advisor cannot see {unknowns}, which could override this."}
  - {name: depends-on-build, text: "{outlook}: {message} That holds only if this build behaves like {release}."}
  - {name: note-depends-on-build, text: "{message} That holds only if this build behaves like {release}."}

  - {name: unknown-release, text: which release this build behaves like}
  - {name: unseen-image, text: the variables that the image sets}
  - {name: unseen-variables, text: the launch's other variables}
  - {name: unseen-words, text: a part of the command}

  # How such a finding starts, by the effect that it may have.
  - {name: may-fails, text: May fail}
  - {name: may-no-fit, text: May not fit}
  - {name: may-crashes, text: May crash}
  - {name: may-wrong-output, text: May give wrong answers}
  - {name: may-lossy, text: May change answers}
  - {name: may-ignored, text: May have no effect}
  - {name: may-slower, text: May be slower}
  - {name: may-note, text: May apply}
