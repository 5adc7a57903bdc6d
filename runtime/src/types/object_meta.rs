//! k8s-openapi's metadata and label selector, read and written like generated structs, since they are everywhere.

use k8s_openapi::apimachinery::pkg::apis::meta::v1::{
    FieldsV1, LabelSelector, LabelSelectorRequirement, ManagedFieldsEntry, ObjectMeta, OwnerReference,
};

use super::wire::{Receiver, View, Wire};

macro_rules! whole_struct {
    ($name:ident $(, $mode:ident $field:ident = $key:literal)*) => {
        crate::wire_object!($name $(, $mode $field = $key)*);
        // Stops the build if k8s-openapi gains a field.
        const _: fn($name) = |$name { $($field: _),* }| {};
    };
}

whole_struct!(
    ObjectMeta,
    optional annotations = "annotations",
    time creation_timestamp = "creationTimestamp",
    optional deletion_grace_period_seconds = "deletionGracePeriodSeconds",
    time deletion_timestamp = "deletionTimestamp",
    optional finalizers = "finalizers",
    optional generate_name = "generateName",
    optional generation = "generation",
    optional labels = "labels",
    optional managed_fields = "managedFields",
    optional name = "name",
    optional namespace = "namespace",
    optional owner_references = "ownerReferences",
    optional resource_version = "resourceVersion",
    optional self_link = "selfLink",
    optional uid = "uid"
);

whole_struct!(
    OwnerReference,
    required api_version = "apiVersion",
    optional block_owner_deletion = "blockOwnerDeletion",
    optional controller = "controller",
    required kind = "kind",
    required name = "name",
    required uid = "uid"
);

whole_struct!(
    ManagedFieldsEntry,
    optional api_version = "apiVersion",
    optional fields_type = "fieldsType",
    optional fields_v1 = "fieldsV1",
    optional manager = "manager",
    optional operation = "operation",
    optional subresource = "subresource",
    time time = "time"
);

whole_struct!(LabelSelector, optional match_expressions = "matchExpressions", optional match_labels = "matchLabels");
whole_struct!(LabelSelectorRequirement, required key = "key", required operator = "operator", optional values = "values");

impl Wire for FieldsV1 {
    fn view(&self) -> View<'_> {
        self.0.view()
    }

    fn place(&mut self) -> Receiver<'_> {
        self.0.place()
    }
}
