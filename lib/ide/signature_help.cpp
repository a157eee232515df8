#include "ide/signature_help.hpp"

#include "ide/line_reading.hpp"

namespace plotc::ide {

std::optional<SignatureHelp> signature_help(const Compilation& compilation, const Buffer& buffer,
                                            std::uint32_t offset) {
    const typing::Surroundings around(compilation, buffer, offset);
    typing::Reading reading = typing::read_line(around);
    if (!reading.call) {
        return std::nullopt;
    }
    std::optional<std::uint32_t> active = reading.call->callable.input_at(reading.call->position);
    Description& description = reading.call->callable.description;
    if (active && *active >= description.parameters.size()) {
        active.reset();
    }
    return SignatureHelp{std::move(description.signature), std::move(description.comment),
                         std::move(description.parameters), active};
}

} // namespace plotc::ide
