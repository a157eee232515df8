#pragma once

namespace plotc::grammar {

/// An action that needs only the slice that its rule matched.
template <auto Do> struct on_slice {
    template <class Input, class State> static void apply(const Input& in, State& state) {
        Do(state, state.file.slice_of(in.string_view()));
    }
};

} // namespace plotc::grammar
