//! `node:v8`: heap figures, flags, promise hooks, and V8's serializer.

mod serializer;

use crate::engine::{Bytes, Native, Result, Scope, natives};

pub const NATIVES: &[Native] = natives! {
    "heapStatistics" => heap_statistics,
    "heapSpaces" => heap_spaces,
    "heapCodeStatistics" => heap_code_statistics,
    "heapSnapshot" => heap_snapshot,
    "isOneByte" => is_one_byte,
    "setFlags" => set_flags,
    "cachedDataVersionTag" => cached_data_version_tag,
    "setPromiseHooks" => set_promise_hooks,
    "newSerializer" => serializer::new_serializer,
    "write" => serializer::write,
    "releaseBuffer" => serializer::release_buffer,
    "newDeserializer" => serializer::new_deserializer,
    "read" => serializer::read,
};

type Figures = Vec<(&'static str, usize)>;

fn heap_statistics(scope: &mut Scope) -> Result<Figures> {
    let heap = scope.get_heap_statistics();
    Ok(vec![
        ("total_heap_size", heap.total_heap_size()),
        ("total_heap_size_executable", heap.total_heap_size_executable()),
        ("total_physical_size", heap.total_physical_size()),
        ("total_available_size", heap.total_available_size()),
        ("used_heap_size", heap.used_heap_size()),
        ("heap_size_limit", heap.heap_size_limit()),
        ("malloced_memory", heap.malloced_memory()),
        ("peak_malloced_memory", heap.peak_malloced_memory()),
        ("does_zap_garbage", heap.does_zap_garbage().into()),
        ("number_of_native_contexts", heap.number_of_native_contexts()),
        ("number_of_detached_contexts", heap.number_of_detached_contexts()),
        ("total_global_handles_size", heap.total_global_handles_size()),
        ("used_global_handles_size", heap.used_global_handles_size()),
        ("external_memory", heap.external_memory()),
        ("total_allocated_bytes", heap.total_allocated_bytes() as usize),
    ])
}

fn heap_spaces(scope: &mut Scope) -> Result<Vec<(String, Figures)>> {
    let spaces = (0..scope.number_of_heap_spaces()).filter_map(|index| scope.get_heap_space_statistics(index));
    let describe = |space: v8::HeapSpaceStatistics| {
        let figures = vec![
            ("space_size", space.space_size()),
            ("space_used_size", space.space_used_size()),
            ("space_available_size", space.space_available_size()),
            ("physical_space_size", space.physical_space_size()),
        ];
        (space.space_name().to_string_lossy().into(), figures)
    };
    Ok(spaces.map(describe).collect())
}

fn heap_code_statistics(scope: &mut Scope) -> Result<Option<Figures>> {
    Ok(scope.get_heap_code_and_metadata_statistics().map(|code| {
        vec![
            ("code_and_metadata_size", code.code_and_metadata_size()),
            ("bytecode_and_metadata_size", code.bytecode_and_metadata_size()),
            ("external_script_source_size", code.external_script_source_size()),
            ("cpu_profiler_metadata_size", code.cpu_profiler_metadata_size()),
        ]
    }))
}

fn heap_snapshot(scope: &mut Scope) -> Result<Bytes> {
    let mut json = Vec::new();
    scope.take_heap_snapshot(|chunk| {
        json.extend_from_slice(chunk);
        true
    });
    Ok(Bytes(json))
}

fn is_one_byte<'s>(_: &mut Scope<'s, '_>, text: v8::Local<'s, v8::String>) -> Result<bool> {
    Ok(text.is_onebyte())
}

fn set_flags(_: &mut Scope, flags: String) -> Result<()> {
    v8::V8::set_flags_from_string(&flags);
    Ok(())
}

fn cached_data_version_tag(_: &mut Scope) -> Result<u32> {
    Ok(v8::script_compiler::cached_data_version_tag())
}

type Hook<'s> = Option<v8::Local<'s, v8::Function>>;

fn set_promise_hooks<'s>(
    scope: &mut Scope<'s, '_>,
    init: Hook<'s>,
    before: Hook<'s>,
    after: Hook<'s>,
    settled: Hook<'s>,
) -> Result<()> {
    scope.set_promise_hooks(init, before, after, settled);
    Ok(())
}
