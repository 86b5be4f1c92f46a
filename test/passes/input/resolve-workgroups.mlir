// RUN: tensorc-opt --split-input-file --resolve-workgroups %s | filecheck %s

func.func @workgroup_zero_of_one() -> (index, index, index, index) {
  %id = hal.interface.workgroup.id[0] : index
  %count = hal.interface.workgroup.count[1] : index
  %size = hal.interface.workgroup.size[2] : index
  %pushed = hal.interface.constant.load ordinal(0) : index
  return %id, %count, %size, %pushed : index, index, index, index
}
// CHECK-LABEL: func @workgroup_zero_of_one(
//  CHECK-NEXT:   %[[ID:.+]] = arith.constant 0
//  CHECK-NEXT:   %[[COUNT:.+]] = arith.constant 1
//  CHECK-NEXT:   %[[SIZE:.+]] = arith.constant 1
//  CHECK-NEXT:   %[[PUSHED:.+]] = hal.interface.constant.load
//  CHECK-NEXT:   return %[[ID]], %[[COUNT]], %[[SIZE]], %[[PUSHED]]
