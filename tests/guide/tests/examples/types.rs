use crdc_generated as crds;

use super::Outcome;

#[test]
fn a_struct_is_made_from_its_required_fields() {
    use crds::messaging_example_com::v1::{Topic, topic}; // group, version, kind

    let spec = topic::Spec::new(topic::spec::Region::EuWest, topic::spec::TenantRef::default());
    let orders = Topic::new("orders", topic::Spec { partitions: Some(3), ..spec });
    assert_eq!(orders.spec.partitions, Some(3));
}

#[test]
fn each_place_to_customize_exists() -> Outcome {
    let generated = crdc::Config::new("../../crds")
        .derive("*", "Eq") // at and below a place
        .substitute("*.retention", "crate::Period") // your type, by its full path
        .type_attribute("Topic.spec", "#[non_exhaustive]")
        .field_attribute("Topic.spec.region", "#[doc(alias = \"zone\")]")
        .generate_module()?;
    assert!(generated.files["messaging_example_com/v1/topic.rs"].contains("crate::Period"));
    Ok(())
}

#[test]
fn the_program_for_kopiums_users_works() -> Outcome {
    use crds::messaging_example_com::v1::{Topic, topic};
    use topic::checked::spec::Region;

    let tenant = topic::spec::TenantRef { name: Some("shop".into()), ..Default::default() };
    let spec = topic::Spec { partitions: Some(3), ..topic::Spec::new(topic::spec::Region::EuWest, tenant) };
    let topic = Topic::new("orders", spec).checked()?;
    let partitions: u16 = topic.spec.partitions;
    let zone = match topic.spec.region {
        Region::EuWest => "eu",
        Region::UsEast | Region::ApSouth => "far",
    };
    assert_eq!((partitions, zone), (3, "eu"));
    Ok(())
}

#[test]
fn a_checked_view_has_defaults_and_choices() -> Outcome {
    use crds::messaging_example_com::v1::topic::checked::spec::RetentionOrCompaction;

    let mut stored = super::orders();
    stored.spec.retention = Some("72h".into());

    let topic = stored.checked()?;
    let partitions: u16 = topic.spec.partitions; // the schema's default, if none was stored
    if let Some(RetentionOrCompaction::Retention(duration)) = topic.spec.retention_or_compaction {
        println!("{} seconds", duration.as_secs());
    }
    assert_eq!(partitions, 1);
    Ok(())
}

#[test]
fn a_reference_in_a_checked_view_is_an_enum() -> Outcome {
    use crds::messaging_example_com::v1::subscription::checked::spec::TopicRef;
    use crds::messaging_example_com::v1::{Subscription, subscription};

    let mut subscription = Subscription::new("billing", subscription::Spec::new("https://example.com"));
    subscription.spec.topic_path = Some("accounts/7/eu-west/topics/orders".into());
    match subscription.checked()?.spec.topic_ref {
        TopicRef::Named { name, .. } => println!("the topic {name}"),
        TopicRef::Literal(path) => println!("`topicPath` is {path}"),
    }
    Ok(())
}
