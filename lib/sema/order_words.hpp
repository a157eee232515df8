// How scripts spell an Order.
#pragma once

#include "plotc/bundle.hpp"

namespace plotc {

/// Empty for Order::Random, which has no word.
constexpr std::string_view word_of(Order order) {
    return order == Order::Sequence ? "sequence"
                                    : (order == Order::Cycle ? "cycle" : (order == Order::Shuffle ? "shuffle" : ""));
}

/// The one that `~ cycle` or `{cycle:` names.
constexpr Order order_in(std::string_view written) {
    for (const Order order : {Order::Sequence, Order::Cycle, Order::Shuffle}) {
        if (written.find(word_of(order)) != std::string_view::npos) {
            return order;
        }
    }
    return Order::Random;
}

} // namespace plotc
