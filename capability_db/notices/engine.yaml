notices:
  - code: engine-version-assumed
    effect: note
    title: No engine version was given or found, so the newest known release is assumed
    why: No version of {engine} was given or found, so advisor assumes {newest}, the newest release that it knows.
    fix: Name yours with --engine-version, --engine-path or --python.
    evidence: &engines-page [{source: docs/checking.md}]
  - code: engine-between-releases
    effect: note
    title: The version string lies between two known releases
    why: >-
      {engine} {version} lies between {like}. Its number does not say which changes of the later release
      it has, so a finding that holds for only one of the two is a note.
    fix: &read-source Let advisor read the build itself with --engine-path or --python.
    evidence: *engines-page
  - code: engine-newer-than-known
    effect: note
    title: The engine is newer than every known release
    why: >-
      {engine} {version} is newer than {newest}, the newest known release, so advisor checks it as {newest}.
      Names, defaults and limits may have changed since then.
    fix: Let advisor read the build with --engine-path or --python, or teach it the release with `advisor add-release`.
    evidence: *engines-page
  - code: engine-newer-source
    effect: note
    title: The installed engine is newer than every known release, so its source decides
    why: >-
      {engine} {version} is newer than {newest}, the newest known release. Its variables, flags and defaults
      come from its source. advisor assumes that its kernels support what those of {like} do.
    evidence: *engines-page
  - code: newer-build-undetermined
    effect: note
    title: A serious fault of the newest known release may still be in this newer build
    why: >-
      advisor cannot tell whether this launch works on {version}. It has a serious fault on the newest known release,
      which your build may have mended.
    fix: Run `advisor rehearse` to ask your build's own start-up code.
    evidence: *engines-page
  - code: engine-older-than-known
    effect: note
    title: The engine is older than every known release
    why: >-
      {engine} {version} is older than {oldest}, the oldest known release. advisor checks it as {like}.
      Your release may lack a model, kernel or setting that is named here.
    fix: Upgrade to {oldest} or later.
    evidence: *engines-page
  - code: engine-version-unclear
    effect: note
    title: The version string does not say which release the build is like
    why: >-
      The version "{version}" does not say which release of {engine} this build is like, so advisor checks it as
      {newest}. Its names, defaults and bugs may differ.
    fix: *read-source
    evidence: *engines-page
  - code: engine-read-from-source
    effect: note
    title: The installed engine is not a known release, so its source decides
    why: >-
      The variables, flags and defaults of this build of {engine} (version {version}) come from its source.
      advisor assumes that its kernels support what those of {like} do, because that release's source is the closest.
    evidence: *engines-page
  - code: engine-source-partial
    effect: note
    title: Part of the installed engine's source could not be read
    why: >-
      The {parts} of this build of {engine} (version {version}) could not be read in full from its source.
      advisor fills the gaps from {like}.
    fix: Check that --engine-path names a complete copy of the package.
    evidence: *engines-page

phrases:
  - {name: newer-build-behaviour, text: what has changed since the newest known release}
  - {name: rests-on-older-release, text: "{outlook}: {message} That is so in {release}, and your build is newer."}
