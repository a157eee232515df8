// A small story that needs every part of bundle format 3.
#pragma once

#include "support.hpp"

namespace plotc::test {

inline Bundle third_sample() {
    const Compilation compiled = compile_files({{"a.dlg", R"dlg(enum Clue = Knife, Letter
var found: set of Clue = set()
let less(base: int, off: int = 1) = base - off
== start
~ found += Knife
{cycle: Hi | Ho} {if Knife in found: {6 / count(found)}} {Letter not in found} #id:hi #was:hello
~ shuffle
? One
? -> sell(less(3))
== sell(cost: int 0..9, then: link = END) #was:price=cost
For {cost}.
-> {then}
)dlg"}});
    Bundle bundle = compiled.story.bundle;
    // Plain texts point into the script, which is gone once this returns.
    for (Text& text : bundle.texts) {
        text.pattern = bundle.keep(std::string(text.pattern));
    }
    return bundle;
}

} // namespace plotc::test
