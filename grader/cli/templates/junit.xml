<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="Eight queens" tests="{{ self.cases() }}" skipped="{{ self.count("skipped") }}" failures="{{ self.count("failure") }}" errors="{{ self.count("error") }}">
{%- for suite in suites %}
    <testsuite name="{{ suite.student }}" tests="{{ suite.cases.len() }}" skipped="{{ suite.count("skipped") }}" errors="{{ suite.count("error") }}" failures="{{ suite.count("failure") }}">
        <properties>
        {%- for (name, value) in suite.properties %}
            <property name="{{ name }}" value="{{ value }}"/>
        {%- endfor %}
        </properties>
        {%- for case in suite.cases %}
        <testcase name="{{ case.name }}" classname="{{ suite.student }}"
        {%- if let Some(element) = case.element %}>
            <{{ element }} message="{{ case.message }}">{{ case.details }}</{{ element }}>
        </testcase>
        {%- else %}/>
        {%- endif %}
        {%- endfor %}
    </testsuite>
{%- endfor %}
</testsuites>
