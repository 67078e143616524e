export default { props: ["art"], template: `<div><slot name="top" /><slot name="stage" /></div>`, methods: { receive() {} } };
