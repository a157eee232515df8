#include "runtime/format.hpp"

#include "runtime/pattern.hpp"

#include <algorithm>
#include <zlib.h>

namespace plotc::format {

namespace {

bool needs_third(const Bundle& bundle) {
    const auto is_set = [](const auto& typed) { return typed.type.kind == Kind::Set; };
    const auto takes_set = [&](const Signature& signature) {
        return signature.result.kind == Kind::Set || std::ranges::any_of(signature.parameters, is_set);
    };
    return !bundle.forms.empty() || !bundle.parameters.empty() || std::ranges::any_of(bundle.variables, is_set) ||
           std::ranges::any_of(bundle.commands, takes_set) || std::ranges::any_of(bundle.functions, takes_set) ||
           std::ranges::any_of(bundle.code, [](const Instruction& each) { return each.op > Op::Yarn; }) ||
           std::ranges::any_of(bundle.steps, [](const Step& step) { return step.order() != Order::Random; });
}

} // namespace

std::uint32_t version_for(const Bundle& bundle) {
    if (needs_third(bundle)) {
        return 3;
    }
    const auto text_has_forms = [](const Text& text) { return has_forms(text.pattern); };
    const auto string_has_forms = [&](const Instruction& instruction) {
        return instruction.op == Op::Format && bundle.strings.contains(StringId{instruction.a}) &&
               has_forms(bundle.strings[StringId{instruction.a}]);
    };
    const auto has_later_dialect = [](const Instance& instance) { return dialect_for(instance.name).first_format > 1; };
    const bool needs_second = std::ranges::any_of(bundle.instances, has_later_dialect) || !bundle.locales.empty() ||
                              std::ranges::any_of(bundle.texts, text_has_forms) ||
                              std::ranges::any_of(bundle.code, string_has_forms);
    return needs_second ? 2 : 1;
}

std::uint32_t crc32(std::string_view bytes, std::uint32_t so_far) {
    if (bytes.empty()) {
        return so_far; // zlib would take a null pointer as a request to start again
    }
    return static_cast<std::uint32_t>(crc32_z(so_far, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
}

} // namespace plotc::format
