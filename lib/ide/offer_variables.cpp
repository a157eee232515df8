#include "ide/offer_values.hpp"

namespace plotc::ide::typing {
namespace {

bool is_constant(const Bundle& bundle, const Variable& variable) {
    if (variable.storage != Storage::Let || variable.value == none<CodeId>) {
        return variable.storage == Storage::Param;
    }
    for (CodeId at = variable.value; bundle.code[at].op != Op::Done; at = following(at)) {
        const Instruction& instruction = bundle.code[at];
        const Op op = instruction.op;
        if (op == Op::Get ? bundle.variables[VariableId{instruction.a}].storage != Storage::Let
                          : op == Op::Visits || op == Op::Seen || op == Op::Call || op == Op::Random) {
            return false;
        }
    }
    return true;
}

bool can_be_set(const Surroundings& around, Storage storage) {
    return storage == Storage::Var || storage == Storage::Local ||
           (storage == Storage::Extern && around.section == Section::Test);
}

class VariableOffers {
  public:
    explicit VariableOffers(const Offering& offering) : offering_(offering), around_(offering.around) {}

    void add_all(const NameMap<VariableId>& variables, Rank rank) {
        for (const VariableId id : variables.values()) {
            const Variable& variable = around_.bundle.variables[id];
            const std::optional<int> ranked = rank_by_type(offering_, variable.type, rank);
            if (ranked && offering_.offers.fits(variable.name) && can_be_used(id)) {
                const Offering& offering = offering_;
                offering_.offers.add(variable.name, *ranked, [&offering, id] { return item_of(offering, id); });
            }
        }
    }

  private:
    static CompletionItem item_of(const Offering& offering, VariableId id) {
        const Variable& variable = offering.around.bundle.variables[id];
        if (!variable.parameters.empty()) {
            return call_item(offering, variable.name);
        }
        const bool has_sign = offering.around.is_yarn() || offering.offers.typed().starts_with('$');
        return described_item((has_sign ? "$" : "") + variable.name,
                              variable.storage == Storage::Var || variable.storage == Storage::Local
                                  ? Offered::Variable
                                  : Offered::Constant,
                              describe(offering.around.compilation, {Symbol::Is::Variable, raw(id)}));
    }

    bool can_be_used(VariableId id) {
        const Variable& variable = around_.bundle.variables[id];
        const Reading& reading = offering_.reading;
        const Span declared = around_.story.declared_at(Symbol::Is::Variable, raw(id));
        const Kind kind = variable.type.kind;
        const bool is_beyond_yarn =
            !variable.parameters.empty() || kind == Kind::Set || kind == Kind::Vec2 || kind == Kind::Vec3;
        const bool is_hidden = std::ranges::count(around_.parameters, variable.name, &GivenName::name) > 0;
        const bool may_use_params = trim(around_.before).starts_with("local");
        return around_.can_see(declared) && variable.name != reading.declared && !is_hidden &&
               (reading.wants != Wants::Assignee || can_be_set(around_, variable.storage)) &&
               (!reading.is_constant ||
                (is_constant(around_.bundle, variable) && (variable.storage == Storage::Let || may_use_params))) &&
               (!around_.is_yarn() || (!is_beyond_yarn && !is_only_on_this_line(id, declared)));
    }

    /// Yarn makes a variable of any `$name`, and so of the half that has been typed.
    bool is_only_on_this_line(VariableId id, Span first_use) {
        if (first_use.file != around_.buffer.file) {
            return false;
        }
        const std::uint32_t line = own_line_ ? *own_line_ : own_line_.emplace(around_.compiled_line());
        return is_on_line(around_, line, first_use) &&
               std::ranges::count(around_.story.references, Symbol{Symbol::Is::Variable, raw(id)},
                                  &Reference::symbol) <= 1;
    }

    const Offering& offering_;
    const Surroundings& around_;
    std::optional<std::uint32_t> own_line_;
};

} // namespace

void offer_locals(const Offering& offering, GraphId graph) {
    VariableOffers(offering).add_all(offering.around.names.graphs[graph].variables, of_local);
}

void offer_own_variables(const Offering& offering) {
    const Surroundings& around = offering.around;
    for (const GivenName& given : offering.reading.wants == Wants::Assignee || offering.reading.is_constant
                                      ? std::span<const GivenName>()
                                      : around.parameters) {
        if (const std::optional<int> rank = rank_by_type(offering, given.type, of_parameter)) {
            offering.offers.add(given.name, *rank, [&given] {
                return plain_item(given.name, Offered::Parameter, std::string(given.written));
            });
        }
    }
    if (around.graph != none<GraphId>) {
        offer_locals(offering, around.graph);
    }
}

bool offer_variables(const Offering& offering) {
    const bool has_sign = offering.offers.typed().starts_with('$');
    if (has_sign && !offering.around.can_see({})) {
        return true;
    }
    if (has_sign) {
        offering.offers.pass_over_sign();
    }
    offer_own_variables(offering);
    VariableOffers(offering).add_all(offering.around.names.variables, of_global);
    return has_sign;
}

} // namespace plotc::ide::typing
