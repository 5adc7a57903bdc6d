# Specs of a Kiln, and the faults that its policy must name. A case without `old` is a create.
{old: {}, new: {model: a}, faults: ["spec.model: field is immutable and may not be set after creation"]}
---
{old: {model: a}, new: {model: null}, faults: ["spec.model: field is immutable and may not be removed"]}
---
{old: {model: null}, new: {}}
---
{new: {model: a, vented: true, notes: {a: b}}}
---
{old: {vented: true}, new: {volume: 1, serial: a, cones: [1]}}
---
{old: {volume: 1, serial: a, vented: true}, new: {serial: b, vented: false}}
---
old: {model: a, volume: 1, serial: a, in: a, "it's \"odd\"\\ é": a}
new: {model: b, volume: 1.5, vented: false, in: b, "it's \"odd\"\\ é": b}
faults:
- "spec.model: field is immutable"
- "spec.volume: field is immutable"
- "spec.vented: field is immutable and may not be set after creation"
- "spec.serial: it's \"stamped\" \\ on"
- "spec.it's \"odd\"\\ é: field is immutable"
- "spec.in: field is immutable"
---
{old: {door: {hinge: a}}, new: {}, faults: ["spec.door.hinge: field is immutable and may not be removed"]}
---
{old: {cones: [1, 2, 2], notes: {a: b, c: d}}, new: {cones: [3, 2, 1], notes: {a: c}}}
---
old: {cones: [1]}
new: {notes: {a: b}}
faults: ["spec.cones: items may not be removed", "spec.notes: items may not be added"]
---
{old: {cones: []}, new: {notes: {}}}
---
{old: {glazes: [a, b]}, new: {glazes: [b, a]}}
---
{old: {glazes: [a, b]}, new: {glazes: [b, c]}, faults: ["spec.glazes: field is immutable"]}
---
old: {lining: {maker: null, extra: {a: null}, sizes: [{w: 1}, {w: null}], layers: [{name: a, tags: [p, q]}, {name: b}]}}
new: {lining: {extra: {}, sizes: [{}, {w: 1}], layers: [{name: b}, {name: a, tags: [q, p]}]}}
---
old: {lining: {layers: [{name: a, tags: [p, q]}, {name: b}]}}
new: {lining: {layers: [{name: b, tags: [p, q]}, {name: a}]}}
faults: ["spec.lining: field is immutable"]
---
{old: {lining: {sizes: [{w: 1}]}}, new: {lining: {sizes: [{w: 2}]}}, faults: ["spec.lining: field is immutable"]}
---
{old: {lining: {extra: {a: [1, 2]}}}, new: {lining: {extra: {a: [2, 1]}}}, faults: ["spec.lining: field is immutable"]}
---
old: {shelves: [{side: a, level: 1, width: 1, pots: {cups: [{clay: red}], gone: [{clay: red}]}}]}
new:
  shelves:
  - {side: a, level: 2, width: 2}
  - {side: a, level: 1, width: 1, pots: {cups: [{clay: red}, {clay: white}], more: [{clay: red}]}}
---
old: {shelves: [{side: a, level: 1, width: 1, pots: {"tea\ncups": [{}, {clay: red}]}}, {side: b, level: 1}]}
new: {shelves: [{side: b, level: 2}, {side: a, level: 1, pots: {"tea\ncups": [{}, {clay: white}]}}]}
faults:
- "spec.shelves: items may not be removed"
- "spec.shelves[1].width: field is immutable and may not be removed"
- "spec.shelves[1].pots[tea cups][1].clay: field is immutable"
---
{new: {gas: a, coils: []}}
---
{new: {gas: a, coils: [b]}, faults: ["spec: only one of gas, wood, coils may be set, but gas and coils are"]}
---
{new: {door: {}}, faults: ["spec.door: one of hinge, rail must be set"]}
---
{old: {gas: a}, new: {wood: b}, faults: ["spec: gas may not be swapped for wood"]}
---
{old: {}, new: {wood: b}}
---
{new: {ownerRef: {name: a, namespace: default, kind: Potter}, fuelSecrets: [a]}}
---
new: {ownerID: a, ownerRef: {name: a, external: b, namespace: c, kind: Cat}, fuelSecrets: [a, ""]}
faults:
- "spec.ownerRef: only one of ownerRef and ownerID may be set"
- "spec.ownerRef: only one of name and external may be set"
- "spec.ownerRef: namespace may not be set beside external"
- 'spec.ownerRef: kind "Cat" is not one of Potter'
- "spec.fuelSecrets[1]: the reference must have a name"
---
old: {model: a}
new: {model: b, ownerRef: {name: a, namespace: far}}
faults: ['spec.ownerRef: may not refer to another namespace ("far")', "spec.model: field is immutable"]
---
{new: {clay: {pitSelector: {}, pitRef: a, mill: a, millRef: a}}}
---
{new: {clay: {pitSelector: {}}}}
---
{new: {clay: {}}, faults: ["spec.clay.pitRef: one of pitRef, pitSelector, pit must be set"]}
---
{new: {clay: {pit: a, pitSelector: {}}}, faults: ["spec.clay.pitRef: only one of pitSelector and pit may be set"]}
