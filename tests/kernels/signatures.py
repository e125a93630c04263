"""Stand-ins that have the signatures of an unpacked release's functions, found without importing it."""

import ast
import functools
import inspect

from advisor.selfcheck.child import binding

# Libraries beside the engines. Each list is the function's parameters, without unused optional ones;
# "=" marks a default.
LIBRARIES = {
    # ROCm/aiter at 00b3d6b9
    "aiter.ops.triton.attention.pa_mqa_logits_mxfp4:paged_mxfp4_mqa_logits": (
        "q q_scales kv_cache weights context_lens block_table max_model_len kv_scale_cache= out_logits= "
        "clean_logits= schedule= row_ends= query_start_loc= use_gather= candidates="
    ),
    "aiter.ops.triton.attention.pa_mqa_logits_mxfp4:build_candidate_gather": (
        "candidates ends block_table kv_cache num_heads head_size block="
    ),
    # ROCm/aiter at e4048607
    "aiter.ops.triton.fp8_mqa_logits:fp8_mqa_logits": (
        "Q KV kv_scales weights cu_starts cu_ends clean_logits="
    ),
    "aiter:get_mla_metadata_info_v1": (
        "batch_size max_seqlen_qo num_head_qo q_dtype kv_dtype is_sparse fast_mode="
    ),
    "aiter:get_mla_metadata_v1": (
        "seqlens_qo_indptr seqlens_kv_indptr kv_last_page_lens num_heads_per_head_k num_heads_k is_causal "
        "work_metadata_ptrs work_info_set work_indptr reduce_indptr reduce_final_map reduce_partial_map "
        "page_size= kv_granularity= max_seqlen_qo= uni_seqlen_qo= fast_mode= max_split_per_batch= dtype_q= "
        "dtype_kv="
    ),
    "aiter:reshape_and_cache": (
        "key value key_cache value_cache slot_mapping kv_cache_dtype k_scale= v_scale= asm_layout="
    ),
    # AITER's aiter/ops/msa_attention.py, which is later than that commit
    "aiter.ops.msa_attention:pa_sparse_block_score_decode": (
        "q_idx key_cache_idx score block_table seq_lens init_blocks= local_blocks= query_len= max_seq_len="
    ),
    "aiter.ops.msa_attention:pa_sparse_block_topk": (
        "score topk_idx block_table seq_lens sparse_bt sparse_ctx max_seq_len= block_size= query_len= "
        "num_kv_heads= pages_per_block="
    ),
    # sgl-deep-gemm 0.2.0
    "deep_gemm:fp8_mqa_logits": "q kv weights ks ke clean_logits= max_seqlen_k=",
    "deep_gemm:fp8_paged_mqa_logits": (
        "q kv_cache weights context_lens block_table schedule_meta max_context_len clean_logits="
    ),
    "deep_gemm:get_paged_mqa_logits_metadata": "context_lens block_kv num_sms",
    # Known only from how SGLang 1.0.1 calls it
    "deep_gemm:fp8_fp4_paged_mqa_logits": (
        "q kv_cache weights context_lens block_table schedule_meta max_context_len clean_logits"
    ),
    # flashinfer-python 0.7.6.post1
    "flashinfer.mla:BatchMLAPagedAttentionWrapper": "float_workspace_buffer backend=",
    "flashinfer.mla:BatchMLAPagedAttentionWrapper.plan": (
        "self qo_indptr kv_indptr kv_indices kv_len_arr num_heads head_dim_ckv head_dim_kpe page_size causal "
        "sm_scale q_data_type kv_data_type"
    ),
    "flashinfer.mla:BatchMLAPagedAttentionWrapper.run": (
        "self q_nope q_pe ckv_cache kpe_cache ckv_scale= kpe_scale="
    ),
    "flashinfer.decode:trtllm_batch_decode_with_kv_cache_mla": (
        "query kv_cache workspace_buffer qk_nope_head_dim kv_lora_rank qk_rope_head_dim block_tables "
        "seq_lens max_seq_len sparse_mla_top_k= out= bmm1_scale="
    ),
    # sglang-kernel 0.4.5
    "sgl_kernel:fast_topk_transform_fused": "score lengths page_table_size_1 cu_seqlens_q topk",
    "sgl_kernel.flash_mla:get_mla_metadata": "",
    "sgl_kernel.flash_mla:flash_mla_sparse_fwd": "q kv indices sm_scale d_v= attn_sink= topk_length=",
    "sgl_kernel.flash_mla:flash_mla_with_kvcache": (
        "q k_cache block_table cache_seqlens head_dim_v tile_scheduler_metadata num_splits= softmax_scale= "
        "causal= descale_q= descale_k= is_fp8_kvcache= indices= attn_sink= extra_k_cache= "
        "extra_indices_in_kvcache= topk_length= extra_topk_length="
    ),
}


def signature(root, path):
    """The signature of `module:name`. ImportError if the release under `root` has no such function."""
    if path in LIBRARIES:
        parameters = ", ".join(LIBRARIES[path].split()).replace("=", "=None")
    elif ":torch.ops." in path:
        parameters = ", ".join(f"_{place}" for place in range(_arguments_given(root, *path.split(":"))))
    elif isinstance(found := _definition(root, *_split(path)), ast.ClassDef):  # a record of its fields
        parameters = ", ".join(node.target.id for node in found.body if isinstance(node, ast.AnnAssign))
    else:
        arguments = ast.parse(ast.unparse(found)).body[0].args
        for argument in ast.walk(arguments):
            argument.annotation = None
        arguments.defaults = [ast.Constant(None) for _ in arguments.defaults]
        arguments.kw_defaults = [each and ast.Constant(None) for each in arguments.kw_defaults]
        parameters = ast.unparse(arguments).removeprefix("cls, ")
    return inspect.signature(eval(f"lambda {parameters}: None"))


def _arguments_given(root, module, operator):
    """A compiled operator has no signature in the source, so count the arguments of the module's own call."""
    tree = _tree(root, module)
    constants = {
        ast.unparse(node.targets[0]): node.value for node in tree.body if isinstance(node, ast.Assign)
    }
    calls = (node for node in ast.walk(tree) if isinstance(node, ast.Call))
    (call,) = (node for node in calls if ast.unparse(node.func) == operator)
    return sum(
        len(constants[each.value.id].elts) if isinstance(each, ast.Starred) else 1 for each in call.args
    )


def _split(path):
    module, name = path.split(":")
    return module, name.split(".")


@functools.cache
def _tree(root, module):
    path = root.joinpath(*module.split("."))
    for file in (path.with_suffix(".py"), path / "__init__.py"):
        if file.is_file():
            return ast.parse(file.read_text())
    raise ImportError(f"no module {module}")


def _definition(root, module, names):
    scope = _tree(root, module)
    for name in names:
        inside = list(ast.walk(scope))
        for node in inside:
            imported = isinstance(node, ast.ImportFrom) and name in [alias.name for alias in node.names]
            if imported and not node.level and node.module.split(".")[0] == module.split(".")[0]:
                return _definition(root, node.module, names)
            if isinstance(node, ast.Assign) and ast.unparse(node).startswith(f"{name} = functools.partial("):
                return _definition(root, _origin(scope, module, node.value.args[0].id), names)
        defined = (node for node in inside if isinstance(node, ast.FunctionDef | ast.ClassDef))
        if not (scope := next((node for node in defined if node.name == name), None)):
            raise ImportError(f"{module} has no {name}")
    return scope


def _origin(tree, module, alias):
    """The module beside `module` from which it imports something as `alias`."""
    imports = (node for node in tree.body if isinstance(node, ast.ImportFrom))
    found = next(node for node in imports if alias in [each.asname for each in node.names])
    return f"{module.rpartition('.')[0]}.{found.module}" if found.level else found.module


def stand_in(monkeypatch, root, answer):
    """Make every engine function a stand-in that returns `answer(name, arguments)`."""
    real = binding.load

    def load(path):
        if path.startswith("advisor."):
            return real(path)

        def function(*positional, **named):
            arguments = function.__signature__.bind(*positional, **named).arguments
            return answer(path.split(":")[1], arguments)

        function.__signature__ = signature(root, path)
        return function

    monkeypatch.setattr(binding, "load", load)
