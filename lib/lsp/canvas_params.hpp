// The params of the visual editor's requests, as lib/edit and lib/cards take them. Each of these throws InvalidParams.
#pragma once

#include "cards/play.hpp"
#include "edit/operation.hpp"
#include "lsp/message.hpp"

namespace plotc::lsp {

std::uint32_t read_count(const Json& number);
rows::Region read_region(const Json& region);
rows::Operation read_operation(const Json& operation);
cards::Playing read_playing(const Json& playing);

} // namespace plotc::lsp
