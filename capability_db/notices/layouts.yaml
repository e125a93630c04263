notices:
  - code: load-assumed
    effect: note
    title: The load is assumed
    why: This plan is for {requests} requests at once, which is what published throughput launches run on as many GPUs.
    fix: Pass --concurrency to plan for your own load.
    evidence: &layouts [docs/layouts.md]
  - code: drafts-shortened
    effect: note
    title: The load or the layout calls for fewer speculative tokens
    why: The draft length is {drafts} in place of the checkpoint's usual {usual}. {reason}
    fix: Pass --draft-tokens to choose it yourself.
    evidence: *layouts

samples:
  - {codes: [load-assumed], values: {requests: 256}}
  - {codes: [drafts-shortened], values: {drafts: 1, usual: 5, reason: Published launches use one draft from 64 requests on a server.}}

phrases:
  - {name: set-by-own-flags, text: Your own flags set this.}
  - {name: layout-asked, text: You asked for this layout.}
  - {name: layout-none-fits, text: "No layout fits on these GPUs, and this one comes closest."}
  - {name: layout-keeps-mono, text: Each server's share of the load is small enough for mono decode.}
  - {name: other-room, text: "It holds {theirs} tokens of KV cache in all, against {ours}."}
  - {name: other-context, text: "Its longest context is {theirs} tokens, against {ours}."}
  - {name: other-load, text: "Each rank sees {theirs} of the requests, against {ours}."}
  - {name: other-loses-mono, text: Its full steps do not get mono decode.}
  - {name: other-gains-mono, text: Its full steps get mono decode.}
  - {name: other-drafts, text: "Its draft length is {theirs}, against {ours}."}
  - {name: other-idle, text: "It leaves {idle} of the GPUs idle."}
  - {name: other-spans, text: It needs a fast network between the nodes.}
  - {name: other-wider, text: More GPUs work on each token.}
  - {name: other-narrower, text: Fewer GPUs work on each token.}
