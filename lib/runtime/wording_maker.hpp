// Makes Wordings. A story always runs in its source language, and each string is put into every other language beside
// it. So what runs is the same whichever language is shown, and showing another runs nothing.
#pragma once

#include "plotc/interpreter.hpp"

namespace plotc {

/// What some code leaves.
struct Worded {
    std::vector<Value> values;
    std::vector<SharedWording> wordings; ///< Of the strings among them. It may stop early.
    std::vector<Turn> turns;

    SharedWording wording(std::size_t index) const { return index < wordings.size() ? wordings[index] : nullptr; }
};

/// Locked options and translations are rendered with this, so that showing them never moves the dice.
class WithoutDice final : public Host {
  public:
    explicit WithoutDice(Host& host) : host_(host) {}
    std::int32_t random(std::int32_t low, std::int32_t /*high*/) override { return low; }
    Value call(FunctionId function, std::span<const Value> arguments) override {
        return host_.call(function, arguments);
    }

  private:
    Host& host_;
};

/// Each Wording that it gives is null if the State does not translate, or if there is nothing to translate. A
/// translation that faults is passed over.
class WordingMaker {
  public:
    /// Code reads `arguments`, or else those of the running node.
    WordingMaker(const Bundle& bundle, const State& state, Host& host, const Arguments* arguments = nullptr)
        : bundle_(bundle), state_(state), host_(host), arguments_(arguments) {}

    bool is_on() const { return !state_.fallbacks.empty(); }

    /// As plotc::evaluate. Throws Fault.
    Worded evaluate(CodeId code, InstanceId instance) const;
    /// The same for code whose values no player reads.
    std::vector<Value> plain_values(CodeId code, InstanceId instance) const;

    /// Of `source`, which is `pattern` filled with `arguments`. `text` is the pattern's own, or `none` for a string's.
    SharedWording filled(const std::string& source, TextId text, std::string_view pattern, const Worded& arguments,
                         InstanceId instance) const;
    /// Of one value, as a placeholder would show it.
    SharedWording shown(const Value& value, SharedWording wording, InstanceId instance) const;
    /// Of a text whose values cannot be had, with `?` for each.
    SharedWording unfilled(const std::string& source, TextId text) const;

  private:
    template <class Make> SharedWording in_each_locale(const std::string& source, Make make) const;
    template <class Fill> std::optional<Words> first_translation(LocaleId locale, TextId text, Fill fill_in) const;
    std::optional<Words> translated(LocaleId locale, TextId text, const Worded& arguments, InstanceId instance) const;
    std::string fill_for(LocaleId locale, LocaleId language, std::string_view pattern, const Worded& arguments,
                         InstanceId instance) const;

    const Bundle& bundle_;
    const State& state_;
    Host& host_;
    const Arguments* arguments_;
    LocaleId only_ = none<LocaleId>; ///< While a translation's extra operands are computed, its locale.
    std::uint32_t depth_ = 0;        ///< How many translations' extra operands are being computed.
};

/// As many `?` as `pattern` can have placeholders.
std::vector<Value> unknown_values(std::string_view pattern);

/// Has `state`, which is at its start, keep Wordings from now on if the bundle has locales.
void begin_translating(const Bundle& bundle, State& state);

/// Gives a variable of the project the Wording of the constant `code`, which it has just been set to.
void word_constant(const Bundle& bundle, State& state, VariableId variable, CodeId code);

/// The Wording of `value`, which `variable` holds. `instance` is `none` for a variable of the project.
SharedWording stored_wording(const State& state, InstanceId instance, VariableId variable, const Value& value);

/// Puts the strings of `event` into `locale`, which is `none` for the source.
void show_in(const Bundle& bundle, LocaleId locale, Event& event);

} // namespace plotc
