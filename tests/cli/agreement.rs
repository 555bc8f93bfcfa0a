use serde_json::Value;

use crate::desk::{Desk, P, assert_mentions, data};

const COEFFICIENTS: [&str; 4] = ["gwet", "krippendorff", "fleiss", "conger"];

fn figures(measured: &Value) -> Vec<Value> {
    COEFFICIENTS.iter().map(|name| measured[name].clone()).collect()
}

#[test]
fn every_coefficient_error_and_interval_is_irrcacs() {
    let Some(expected) = data("agreement/expected.json") else { return };
    let expected: Value = serde_json::from_slice(&std::fs::read(expected).unwrap()).unwrap();
    let (desk, mut compared) = (Desk::new(), 0);
    for (name, table) in expected["tables"].as_object().unwrap() {
        let file = data(&format!("agreement/{}", table["file"].as_str().unwrap())).unwrap();
        let scale: &[&str] = if name.ends_with("scale_0_5") { &["--scale", "0..5"] } else { &[] };
        for (weights, theirs) in table["irrCAC"].as_object().unwrap() {
            let ours = desk.json(&[&["agreement", &file, "--weights", weights], scale].concat());
            for coefficient in COEFFICIENTS.iter().filter(|&name| theirs[name].is_object()) {
                for part in ["/coefficient", "/se", "/ci95/0", "/ci95/1"] {
                    let [ours, theirs] =
                        [&ours, theirs].map(|all| all[coefficient].pointer(part).unwrap().as_f64().unwrap());
                    assert!(
                        (ours - theirs).abs() < 1e-5,
                        "{name} {weights} {coefficient}{part}: {ours}, not {theirs}"
                    );
                    compared += 1;
                }
            }
        }
    }
    assert!(compared > 400, "{compared}");
}

#[test]
fn a_table_reads_alike_however_it_is_laid_out() {
    let desk = Desk::new();
    desk.write("clean.csv", "item,ann,bo,cy\n1,1,2,\n2,3,3,3\n3,2,,2\n4,1,1,3\n");
    let clean = figures(&desk.json(&["agreement", "clean.csv"]));
    for table in [
        "Round one;;;\r\n\r\nItem;Ann;Bo;Cy\r\n1;1,0;2,0;NA\r\n;;;\r\n2;3;3;3\r\n3;2;n/a;2\r\n4;1;1;3\r\n",
        ",ann,bo,cy\n0,1.0,2.0,\n1,3,3,3\n2,2,,2\n3,1,1,3\n",
        "ann\tbo\tcy\n1\t2\n3\t3\t3\n2\t\t2\n1\t1\t3\n",
        "clip,ann,bo,cy,remarks\n1,1,2,,hard\n2,3,3,3,\n3,2,,2,\n4,1,1,3,\n",
        "item,rater,score\na,ann,1\na,bo,2\nb,ann,3\nb,bo,3\nb,cy,3\nc,ann,2\nc,cy,2\nd,ann,1\nd,bo,1\nd,cy,3\n",
    ] {
        desk.write("other.csv", table);
        assert_eq!(figures(&desk.json(&["agreement", "other.csv"])), clean, "{table}");
    }
    desk.write("words.csv", "item,ann,bo,cy\n1,Low,mid,\n2,high,HIGH,high\n3,mid,,mid\n4,low,low,high\n");
    assert_eq!(
        figures(&desk.json(&["agreement", "words.csv", "--scale", "low,mid,high", "--weights", "ordinal"])),
        clean
    );
    assert_eq!(desk.json(&["agreement", "words.csv"])["weights"], "identity");
}

#[test]
fn an_undefined_coefficient_is_null_with_the_reason() {
    let desk = Desk::new();
    desk.write("same.csv", "item,a,b\n1,4,4\n2,4,4\n");
    let same = desk.json(&["agreement", "same.csv", "--scale", "0..5"]);
    assert_eq!((&same["gwet"]["coefficient"], &same["fleiss"]["coefficient"]), (&1.0.into(), &Value::Null));
    assert_mentions(same["krippendorff"]["undefined"].as_str().unwrap(), &["the same"]);
    desk.write("apart.csv", "item,a,b\n1,4,\n2,,3\n");
    for file in ["apart.csv", P] {
        for estimate in figures(&desk.json(&["agreement", file])) {
            assert!(
                estimate["coefficient"].is_null() && estimate["se"].is_null() && estimate["ci95"].is_null()
            );
            assert_mentions(estimate["undefined"].as_str().unwrap(), &["two ratings"]);
        }
    }
}

#[test]
fn a_doubtful_table_is_refused_with_its_place() {
    let desk = Desk::new();
    for (table, flags, parts) in [
        ("item,a,b\n1,4,4\n2,4,4x\n", &[][..], &["line 3", "4x"][..]),
        ("item,a,b\n1,4,4\n2,7,4\n", &["--scale", "0..5"], &["line 3", "“7”"]),
        ("item,a,b\n1,4,4\n2,4,4,5\n", &[], &["line 3", "more cells"]),
        ("1,4,4\n2,4,3\n", &[], &["names the columns"]),
        ("item,rater,score\n1,a,4\n1,a,3\n", &[], &["line 3", "line 2"]),
        ("item,a,b\n1,x,y\n2,x,x\n", &["--weights", "linear"], &["no order"]),
    ] {
        desk.write("bad.csv", table);
        assert_mentions(
            &desk.refusal(&[&["agreement", "bad.csv"], flags].concat()),
            &[parts, &["bad.csv"]].concat(),
        );
    }
}
