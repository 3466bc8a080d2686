// Tags.
package rules

_tagKey:   #"^[\p{L}\p{Z}\p{N}_.:/=+@-]{1,128}$"#
_tagValue: #"^[\p{L}\p{Z}\p{N}_.:/=+@-]{0,256}$"#

rule: "tag-limits": {
	fix:    "use at most 128 characters for a key and 256 for a value: letters, digits, spaces and _ . : / = + - @"
	source: "SDK Tag; ECS API model shapes TagKey, TagValue"
	out: [
		if task.tags != _|_ if len(task.tags) > 50 {
			path: ["tags"]
			message: "a task definition has at most 50 tags, not \(len(task.tags))"
			fix:     "remove some; the manifest's tags count too"
		},
		if task.tags != _|_ for i, tag in task.tags if (*tag.key | "") !~ _tagKey {
			path: ["tags", i, "key"]
			message: "\"\(*tag.key | "")\" cannot be a tag's key"
		},
		if task.tags != _|_ for i, tag in task.tags if tag.value != _|_ if tag.value !~ _tagValue {
			path: ["tags", i, "value"]
			message: "\"\(tag.value)\" cannot be a tag's value"
		},
	]
}

rule: "tag-key": {
	fix:    "use another key"
	source: "SDK Tag"
	out: [
		if task.tags != _|_ for i in (_repeats & {keys: [for k, tag in task.tags {*tag.key | "none at \(k)"}]}).at {
			path: ["tags", i, "key"]
			message: "two tags have the key \(task.tags[i].key)"
			fix:     "keep one"
		},
		if task.tags != _|_ for i, tag in task.tags if tag.key != _|_ if tag.key =~ "^(?i)aws:" {
			path: ["tags", i, "key"]
			message: "keys that begin with aws: belong to AWS"
		},
	]
}

rule: "tag-value-reserved-prefix": {
	severity: "warning"
	fix:      "use another value"
	source:   "SDK Tag"
	out: [
		if task.tags != _|_ for i, tag in task.tags if tag.value != _|_ if tag.value =~ "^(?i)aws:" {
			path: ["tags", i, "value"]
			message: "AWS reserves values that begin with aws:"
		},
	]
}
