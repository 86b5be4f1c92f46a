// RUN: tensorc-opt --split-input-file --verify-diagnostics --record-target=cpu=x86-64 %s | filecheck %s

// Regions may nest 100 deep.
module { module { module { module { module { module { module { module { module { module { module { module {
module { module { module { module { module { module { module { module { module { module { module { module {
module { module { module { module { module { module { module { module { module { module { module { module {
module { module { module { module { module { module { module { module { module { module { module { module {
module { module { module { module { module { module { module { module { module { module { module { module {
module { module { module { module { module { module { module { module { module { module { module { module {
module { module { module { module { module { module { module { module { module { module { module { module {
module { module { module { module { module { module { module { module { module { module { module { module {
module { module { module { module {
func.func @deepest() {
  return
}
}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}
// CHECK: func.func @deepest(

// -----
module { module { module { module { module { module { module { module { module { module { module { module {
module { module { module { module { module { module { module { module { module { module { module { module {
module { module { module { module { module { module { module { module { module { module { module { module {
module { module { module { module { module { module { module { module { module { module { module { module {
module { module { module { module { module { module { module { module { module { module { module { module {
module { module { module { module { module { module { module { module { module { module { module { module {
module { module { module { module { module { module { module { module { module { module { module { module {
module { module { module { module { module { module { module { module { module { module { module { module {
module { module { module { module { module {
// expected-error @+1 {{has regions that are nested more than 100 deep, which is too deep to compile}}
func.func @too_deep() {
  return
}
}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}
